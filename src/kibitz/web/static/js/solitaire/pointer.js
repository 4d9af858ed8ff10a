// Dragging and tapping, with a mouse, a pen or a finger.

import { board, controlsOf, pileOf, placeOf, settle, STOCK } from "./board.js";
import { drop, locate, moveTo, pick, picked, press } from "./choosing.js";
import { game, inTurn } from "./session.js";

const DRAG_AFTER_PIXELS = 6;
const DOUBLE_CLICK_MS = 350;
let drag = null;
let lastClick = { at: -Infinity, x: 0, y: 0 };
// The browser may follow a drop with a click, which must not play a second move.
let hasJustDropped = false;

board.addEventListener("pointerdown", (event) => {
  hasJustDropped = false;
  const element = event.target.closest("button.card");
  if (!element || event.button !== 0 || !event.isPrimary || board.matches(".reviewing")) return;
  const pile = controlsOf(placeOf(element));
  drag = { x: event.clientX, y: event.clientY, cards: pile.slice(pile.indexOf(element)) };
});

addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.hasBegun && Math.hypot(x, y) < DRAG_AFTER_PIXELS) return;
  if (!drag.hasBegun) begin();
  for (const element of drag.cards) element.style.translate = `${x}px ${y}px`;
});

// Otherwise a quick drag counts as a fling, and the browser swallows the next tap to stop it.
board.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });

function begin() {
  drag.hasBegun = true;
  pick(locate(drag.cards[0].dataset.card));
  for (const element of drag.cards) {
    for (const animation of element.getAnimations()) animation.cancel();
    element.classList.add("held", "lifted");
  }
}

function release(event) {
  if (!event.isPrimary) return;
  const { hasBegun, cards } = drag ?? {};
  drag = null;
  if (!hasBegun) return;
  hasJustDropped = true;
  const under = event.type === "pointerup" ? pilesUnder(cards[0]) : [];
  inTurn(async () => {
    for (const element of cards) element.classList.remove("held");
    const lift = locate(cards[0].dataset.card);
    const place = lift && (under.slice(0, 2).find((each) => moveTo(lift, each)) ?? under[0]);
    try {
      if (place && place !== lift.place && place !== STOCK) await drop(lift, place);
      else pick(null);
    } finally {
      if (cards[0].style.translate) settle();
    }
  });
}
addEventListener("pointerup", release);
addEventListener("pointercancel", release);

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

// Enter, Space and screen readers all arrive here too, as clicks with a `detail` of 0.
board.addEventListener("click", (event) => {
  const place = placeOf(event.target);
  const isPointer = event.detail > 0;
  if (!place || board.matches(".reviewing") || (isPointer && hasJustDropped)) return;
  const isDouble =
    isPointer &&
    place !== STOCK &&
    event.timeStamp - lastClick.at < DOUBLE_CLICK_MS &&
    Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < DRAG_AFTER_PIXELS;
  lastClick = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  const code = event.target.closest(".card")?.dataset.card;
  // The second half of a double click may send the picked card, but never starts on another.
  inTurn(() => (!isDouble || picked) && press(place, code));
});
