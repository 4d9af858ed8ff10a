// Random deals that were only looked at. A link goes on with one, so that they do not pile up.

import { post, untilAnswered } from "../common/api.js";
import { unfinishedGames } from "../common/games.js";
import { recall, remember } from "../common/storage.js";

const DEALS_KEPT = 20;

const isRandom = (asked) => !asked.deal && !asked.daily;
const wording = ({ rules, score, passes, winnable }) =>
  JSON.stringify([rules, score, passes, winnable]);

export function noteDealt(asked, id) {
  if (!isRandom(asked)) return;
  const others = recall("dealt", []).filter((each) => each.asked !== wording(asked));
  remember("dealt", [{ asked: wording(asked), id }, ...others].slice(0, DEALS_KEPT));
}

/** The game last dealt when just this was asked for, if no move has been made in it. Else null. */
export async function untouchedDeal(asked) {
  const { id } = recall("dealt", []).find((each) => each.asked === wording(asked)) ?? {};
  if (!isRandom(asked) || id === undefined) return null;
  const listed = (await untilAnswered(unfinishedGames)).find((game) => game.id === id);
  if (listed?.moves !== 0) return null;
  const game = await untilAnswered(() => post("solitaire/open", { id }));
  return game.can_redo ? null : game;
}
