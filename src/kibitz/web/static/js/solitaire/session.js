// The game as the server last told it. Inputs wait in one line, so none acts on an old position.

import { get, post } from "../common/api.js";
import { cardName } from "../common/cards.js";
import { sleep } from "../common/dom.js";
import { isStill } from "../common/settings.js";
import { announce, tell, tellRefusal } from "../common/voice.js";
import { board, pileName, show, STOCK, TABLEAUS, WASTE } from "./board.js";

const FINISH_MS = 3500;
const FINISH_STEP_MS = 110;
export let game = null;
const listeners = [];
let line = Promise.resolve();
let waiting = 0;

export const onChange = (listener) => listeners.push(listener);

export function inTurn(task) {
  board.ariaBusy = String(++waiting > 0);
  line = line
    .then(task)
    .catch(recover)
    .catch(reportError)
    .finally(() => (board.ariaBusy = String(--waiting > 0)));
  return line;
}

async function recover(error) {
  if (error.code === "no-game") location.reload();
  if (error.code === "stale") adopt(await get("solitaire"));
  tellRefusal(error);
}

export function adopt(next, options) {
  game = next;
  const focused = board.contains(document.activeElement) ? document.activeElement : null;
  const focusedPlace = focused?.closest(".pile").dataset.place;
  show(game.position, game.settings.draw, options);
  tell("");
  for (const listener of listeners) listener({ focusedPlace, ...options });
}

export const ask = (route, details = {}) =>
  post(`solitaire/${route}`, { turn: game.turn, ...details });

async function change(route, details, words) {
  const before = game.position.piles;
  const next = await ask(route, details);
  adopt({ ...next, clockStarted: next.is_won ? null : performance.now() });
  announce([words, ...uncovered(before, game.position.piles)].join(". "));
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

export const play = (step) => change("move", { move: step.move }, step.text);
export const undo = () => game.can_undo && change("undo", {}, "Undone");
export const redo = () => game.can_redo && change("redo", {}, "Redone");
export const rewind = (kept) =>
  change("rewind", { moves_kept: kept }, kept ? `Back to move ${kept}` : "Restarted");

export const isStockMove = (step) => step.source === STOCK || step.target === STOCK;

export async function explain(move) {
  const refusal = await ask("why-not", { move });
  if (refusal) tell(refusal.message, "refusal");
}

export async function finish() {
  if (!game.can_finish) return;
  const finished = await ask("finish");
  for (const position of isStill() ? [] : finished.positions) {
    show(position, game.settings.draw);
    await sleep(Math.min(FINISH_STEP_MS, FINISH_MS / finished.positions.length));
  }
  adopt(finished.game);
}
