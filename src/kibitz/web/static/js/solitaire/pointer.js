// Dragging and tapping, with a mouse, a pen or a finger.

import { isSecondHalf, SLIDE_PIXELS } from "../common/taps.js";
import { board, controlsOf, pileOf, placeOf, settle, STOCK } from "./board.js";
import { drop, locate, moveTo, pick, picked, press, putDown } from "./choosing.js";
import { enqueueInput, game } from "./session.js";

/** From a pointer's going down to its coming up: where it began, and any cards that it drags. */
let gesture = null;
let lastTap = null;
// A gesture is played when the pointer comes up, so the click that may follow must do nothing.
let isClickSpent = false;

const aimOf = ({ target }) => ({
  place: placeOf(target),
  code: target.closest(".card")?.dataset.card,
});
const isPlayable = ({ place }) => game && place && !board.matches(".reviewing");

board.addEventListener("pointerdown", (event) => {
  const aim = aimOf(event);
  if (event.button !== 0 || !event.isPrimary || !isPlayable(aim)) return;
  const pile = controlsOf(aim.place);
  const cards = aim.code ? pile.slice(pile.indexOf(event.target.closest(".card"))) : [];
  gesture = { aim, cards, x: event.clientX, y: event.clientY, isDrag: false };
});

addEventListener("pointermove", (event) => {
  if (!gesture?.cards.length || !event.isPrimary) return;
  const [x, y] = [event.clientX - gesture.x, event.clientY - gesture.y];
  if (!gesture.isDrag && Math.hypot(x, y) <= SLIDE_PIXELS) return;
  if (!gesture.isDrag) beginDrag();
  for (const element of gesture.cards) element.style.translate = `${x}px ${y}px`;
});

// Otherwise a quick drag counts as a fling, and the browser swallows the next tap to stop it.
board.addEventListener("touchmove", (event) => gesture && event.preventDefault(), {
  passive: false,
});

function beginDrag() {
  gesture.isDrag = true;
  putDown();
  pick(locate(gesture.aim.code));
  for (const element of gesture.cards) {
    for (const animation of element.getAnimations()) animation.cancel();
    element.classList.add("held", "lifted");
  }
}

function release(event) {
  if (!gesture || !event.isPrimary) return;
  const ended = gesture;
  gesture = null;
  isClickSpent = true;
  const isCancelled = event.type === "pointercancel";
  if (ended.isDrag) endDrag(ended, isCancelled ? [] : pilesUnder(ended.cards[0]));
  else if (!isCancelled && isStillOver(ended, event)) tap(ended.aim, event);
}
addEventListener("pointerup", release);
addEventListener("pointercancel", release);

function isStillOver({ aim, x, y }, { clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  const isNear = Math.hypot(clientX - x, clientY - y) <= SLIDE_PIXELS;
  return isNear || (under && placeOf(under) === aim.place);
}

function tap({ place, code }, event) {
  const isDouble = place !== STOCK && isSecondHalf(lastTap, event);
  lastTap = event;
  // The second half of a double click may send the picked card, but never starts on another.
  enqueueInput(() => (!isDouble || picked) && press(place, code));
}

async function endDrag({ aim, cards }, under) {
  const letGo = () => cards.forEach((element) => element.classList.remove("held"));
  await enqueueInput(() => {
    letGo();
    const lift = locate(aim.code);
    const place = lift && (under.slice(0, 2).find((each) => moveTo(lift, each)) ?? under[0]);
    return place && place !== lift.place ? drop(lift, place) : pick(null);
  });
  letGo();
  if (cards[0].style.translate) settle();
}

/** The piles that a card overlaps, the most covered first. */
function pilesUnder(element) {
  const held = element.getBoundingClientRect();
  const overlap = (place) => {
    const pile = pileOf(place).getBoundingClientRect();
    const width = Math.min(held.right, pile.right) - Math.max(held.left, pile.left);
    const height = Math.min(held.bottom, pile.bottom) - Math.max(held.top, pile.top);
    return Math.max(0, width) * Math.max(0, height);
  };
  return Object.keys(game.position.piles)
    .filter(overlap)
    .sort((one, other) => overlap(other) - overlap(one));
}

// Enter, Space and screen readers arrive as clicks with no gesture before them.
board.addEventListener("click", (event) => {
  const wasSpent = isClickSpent && event.detail > 0;
  isClickSpent = false;
  const aim = aimOf(event);
  if (!wasSpent && isPlayable(aim)) enqueueInput(() => press(aim.place, aim.code));
});
