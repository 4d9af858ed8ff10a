// Turns a press, a key or a drop into one of the server's legal moves.

import { setAttributes } from "../common/dom.js";
import { shake } from "../common/motion.js";
import { announce, tell } from "../common/messages.js";
import { board, controlsOf, FOUNDATIONS, pileName, STOCK, topOf } from "./board.js";
import { explain, isStockMove, play } from "./moves.js";
import { game, onChange } from "./session.js";

/** The notation's name for whichever foundation suits the move. */
const ANY_FOUNDATION = "f";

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

const isFoundation = (place) => place === ANY_FOUNDATION || FOUNDATIONS.includes(place);
const filledFoundations = () =>
  FOUNDATIONS.filter((place) => game.position.piles[place].face_up.length);
const pilesOf = (place) => (place === ANY_FOUNDATION ? filledFoundations() : [place]);

const movesOf = ({ place, cards }) =>
  game.legal_moves.filter(
    (step) =>
      pilesOf(place).includes(step.source) &&
      !isStockMove(step) &&
      step.cards === (cards ?? step.cards),
  );

/** A card dropped on any foundation goes to its own. */
const landsOn = (step, place) =>
  step.target === place || (isFoundation(step.target) && isFoundation(place));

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
  for (const element of pilesOf(lift.place).flatMap((place) => controlsOf(place).slice(-size)))
    setAttributes(element, { "aria-pressed": true });
  for (const step of moves) topOf(step.target).classList.add("target");
}

function offer(lift) {
  pick(lift);
  const places = new Set(movesOf(lift).map((step) => pileName(step.target)));
  const advice = places.size ? `choose ${[...places].join(" or ")}` : "nothing there can move";
  if (lift.place === ANY_FOUNDATION) tell(`Foundations picked: ${advice}. F again picks one suit`);
  else tell(`${pileName(lift.place)} picked: ${advice}`);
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
  const steps = movesOf(lift).filter((step) => landsOn(step, place));
  if (steps.length === 1) return play(steps[0]);
  if (steps.length) return tell("Two suits can go there. Press F to pick one", "refusal");
  pick(null);
  tell("");
  const target = isFoundation(place) ? ANY_FOUNDATION : place;
  if (lift.place !== ANY_FOUNDATION) {
    return explain(`${lift.place}-${target}${lift.cards ? `:${lift.cards}` : ""}`);
  }
  return explain(`${filledFoundations()[0]}-${target}`);
}

/** A card with one place to go goes there. With more it is picked up, and again takes the first. */
export async function press(place, code) {
  const lift = code ? locate(code) : null;
  // The card left that pile while this press waited for the server.
  if (code && lift?.place !== place) return;
  if (picked && !pilesOf(picked.place).includes(place)) return drop(picked, place);
  if (place === STOCK) return draw();
  if (!lift) return putDown();
  const moves = movesOf(lift);
  const isAgain = picked?.place === lift.place && picked.cards === lift.cards;
  if (moves.length === 1 || (moves.length && isAgain)) return play(moves[0]);
  if (moves.length) return offer(lift);
  putDown();
  shake(board.querySelector(`[data-card="${code}"]`));
  return explain(code);
}

/** A pile's key picks it up, and a second pile's key is where it goes. */
export async function pressPile(place) {
  if (!picked) return offer({ place, cards: null });
  if (picked.place === place) return putDown();
  return drop(picked, place);
}

/** The foundations share a key. It picks them all, then each in turn, then none. */
export async function pressFoundations() {
  if (picked && !isFoundation(picked.place)) return drop(picked, ANY_FOUNDATION);
  if (!filledFoundations().length) return tell("The foundations are empty", "refusal");
  const round = [ANY_FOUNDATION, ...filledFoundations()];
  const next = round[round.indexOf(picked?.place) + 1];
  return next ? offer({ place: next, cards: null }) : putDown();
}
