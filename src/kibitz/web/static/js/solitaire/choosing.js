// Turns a press, a key or a drop into one of the server's legal moves.

import { cardName } from "../common/cards.js";
import { setAttributes } from "../common/dom.js";
import { shake } from "../common/motion.js";
import { announce, tell } from "../common/voice.js";
import { board, controlsOf, FOUNDATIONS, pileName, STOCK, topOf } from "./board.js";
import { explain, game, isStockMove, onChange, play } from "./session.js";

/** What is picked up: {place, cards}. With `cards` null, any part of the pile may move. */
export let picked = null;

onChange(() => pick(null));

/** A card's pile, and how many cards lie from it to the top. */
export function locate(code) {
  for (const [place, { face_up: cards }] of Object.entries(game.position.piles)) {
    if (cards.includes(code)) return { place, cards: cards.length - cards.indexOf(code) };
  }
  return null;
}

const movesOf = ({ place, cards }) =>
  game.legal_moves.filter(
    (step) => step.source === place && !isStockMove(step) && step.cards === (cards ?? step.cards),
  );

/** A card dropped on any foundation goes to its own. */
const landsOn = (step, place) =>
  step.target === place || (FOUNDATIONS.includes(step.target) && FOUNDATIONS.includes(place));

export const moveTo = (lift, place) => movesOf(lift).find((step) => landsOn(step, place));

export function pick(lift) {
  picked = lift;
  for (const element of board.querySelectorAll("[aria-pressed], .target")) {
    element.removeAttribute("aria-pressed");
    element.classList.remove("target");
  }
  if (!lift) return;
  const moves = movesOf(lift);
  const size = lift.cards ?? Math.max(1, ...moves.map((step) => step.cards));
  for (const element of controlsOf(lift.place).slice(-size))
    setAttributes(element, { "aria-pressed": true });
  for (const step of moves) topOf(step.target).classList.add("target");
}

function offer(lift) {
  pick(lift);
  const places = movesOf(lift).map((step) => pileName(step.target));
  const advice = places.length ? `choose ${places.join(" or ")}` : "nothing there can move";
  tell(`${pileName(lift.place)} picked: ${advice}`);
}

export function putDown() {
  if (!picked) return;
  pick(null);
  tell("");
  announce("Put down");
}

export async function draw() {
  const step = game.legal_moves.find(isStockMove);
  await (step ? play(step) : explain("recycle"));
}

/** Plays what is lifted onto a pile, or says which rule refuses it. */
export async function drop(lift, place) {
  const step = moveTo(lift, place);
  if (step) return play(step);
  pick(null);
  const target = FOUNDATIONS.includes(place) ? "f" : place;
  return explain(`${lift.place}-${target}${lift.cards ? `:${lift.cards}` : ""}`);
}

/** A card with one place to go goes there. With more it is picked up, and again takes the first. */
export async function press(place, code) {
  if (place === STOCK) return draw();
  const lift = code ? locate(code) : null;
  const moves = lift ? movesOf(lift) : [];
  if (picked && picked.place !== place && (moveTo(picked, place) || !moves.length)) {
    return drop(picked, place);
  }
  const isAgain = picked?.place === lift?.place && picked?.cards === lift?.cards;
  if (moves.length === 1 || (moves.length && isAgain)) return play(moves[0]);
  if (moves.length) return offer(lift);
  putDown();
  if (!lift) return undefined;
  shake(board.querySelector(`[data-card="${code}"]`));
  tell(`the ${cardName(code)} has no place to go`, "refusal");
  return undefined;
}

/** A pile's key picks it up, and a second pile's key is where it goes. */
export async function pressPile(place) {
  if (!picked) return offer({ place, cards: null });
  if (picked.place === place) return putDown();
  return drop(picked, place);
}
