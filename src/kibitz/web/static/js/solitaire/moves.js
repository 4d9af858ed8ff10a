// Changing the game, and telling a screen reader what changed.

import { cardName } from "../common/cards.js";
import { sleep } from "../common/dom.js";
import { announce, tell } from "../common/messages.js";
import { isStill } from "../common/settings.js";
import { pileName, show, STOCK, TABLEAUS, WASTE } from "./board.js";
import { ask, game, showGame } from "./session.js";

const FINISH_MS = 3500;
const FINISH_STEP_MS = 110;

/** `describe` is given the server's answer, and the piles as they were. */
async function change(route, details, describe) {
  const before = game.position.piles;
  showGame(await ask(route, details), { isMove: true });
  announce([describe(game, before), ...uncovered(before, game.position.piles)].join(". "));
}

/** What a sighted player sees at a glance. */
function uncovered(before, after) {
  const top = (piles, place) => piles[place].face_up.at(-1);
  const isNew = (place) =>
    place === WASTE || after[place].face_up.length <= before[place].face_up.length;
  return [WASTE, ...TABLEAUS]
    .filter((place) => top(before, place) !== top(after, place) && isNew(place))
    .map((place) => {
      const name = place === WASTE ? "The waste" : pileName(place);
      return top(after, place)
        ? `${name} shows the ${cardName(top(after, place))}`
        : `${name} is empty`;
    });
}

function cameBack({ step }, before) {
  if (step.target === STOCK) return "Undone: the stock is back in the waste";
  const lifted = step.source === STOCK ? 1 : step.cards;
  const name = cardName(before[step.target].face_up.at(-lifted));
  const place = `${TABLEAUS.includes(step.source) ? "" : "the "}${pileName(step.source)}`;
  return `Undone: the ${name} is back in ${place}`;
}

export const play = (step) => change("move", { move: step.move }, () => step.text);

export const undo = () =>
  game.can_undo ? change("undo", {}, cameBack) : tell("There is no move to undo", "refusal");

export const redo = () =>
  game.can_redo
    ? change("redo", {}, ({ step }) => `Redone: ${step.text}`)
    : tell("There is no move to redo", "refusal");

export const rewind = (kept) =>
  change("rewind", { moves_kept: kept }, () => (kept ? `Back to move ${kept}` : "Restarted"));

export const restart = () =>
  game.can_undo ? rewind(0) : tell("The game is at its start already", "refusal");

export const isStockMove = (step) => step.source === STOCK || step.target === STOCK;

export async function explain(move) {
  const refusal = await ask("why-not", { move });
  if (refusal) tell(refusal.message, "refusal");
}

export async function finish() {
  const finished = await ask("finish");
  for (const position of isStill() ? [] : finished.positions) {
    show(position, game.settings.draw);
    await sleep(Math.min(FINISH_STEP_MS, FINISH_MS / finished.positions.length));
  }
  showGame(finished.game, { isMove: true });
}
