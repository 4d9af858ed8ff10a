// What a sighted player sees at a glance, in sentences for a screen reader.

import { cardName } from "../common/cards.js";
import { capital } from "../common/dom.js";
import { nameOf, sizeOf } from "./pile.js";

const topName = (pile) => `the ${cardName(pile.face_up.at(-1))}`;
export const cardIn = (pile) => `${topName(pile)} in ${nameOf(pile)}`;
const together = (sentences) => sentences.map(capital).join(". ");

/** The move, each card that went somewhere unasked, and what has come into view or come free. */
export function narrate({ changes, position: { piles } }, heading = "") {
  const transfers = changes.flatMap((change) => change.transfers);
  const isUndo = changes[0].is_undo;
  const isDealt = ({ source, target }) =>
    piles[source].kind === "stock" && piles[target].kind === "tableau";
  const isUnasked = (each) =>
    isUndo || each.by_itself || isDealt(each) || !changes[0].transfers.includes(each);
  const told = transfers.filter((each) => each.source !== each.target && isUnasked(each));
  const [first, ...rest] = [...(isUndo ? [] : [changes[0]]), ...told].map((each) => each.text);
  return together([heading + first, ...rest, ...uncovered(transfers, piles)]);
}

function uncovered(transfers, piles) {
  const left = new Set(transfers.map((each) => each.source));
  const reached = new Set(transfers.map((each) => each.target));
  const isInRows = Object.values(piles).some((pile) => pile.row > 0);
  return Object.entries(piles).flatMap(([place, pile]) => {
    if (pile.kind === "tableau" && isInRows) {
      const isFreed = !pile.is_covered && pile.covered_by.some((cover) => left.has(cover));
      return isFreed && sizeOf(pile) ? `${cardIn(pile)} is free` : [];
    }
    const isDrawnOn = ["waste", "stock"].includes(pile.kind) && reached.has(place);
    if (!(left.has(place) || isDrawnOn) || pile.kind === "foundation") return [];
    if (pile.face_up.length) return `${nameOf(pile)} shows ${topName(pile)}`;
    return sizeOf(pile) ? [] : `${nameOf(pile)} is empty`;
  });
}

/** Every card that can be picked up. Of a run, the deepest. */
export function listFree({ lifts, position: { piles } }) {
  const longest = new Map(lifts.map((lift) => [lift.source, lift.cards]));
  const free = [...longest].map(([place, cards]) => {
    const pile = piles[place];
    const deepest = cardName(pile.face_up.at(-cards));
    return cardIn(pile) + (cards > 1 ? `, and ${cards} cards from the ${deepest}` : "");
  });
  const waste = Object.entries(piles).find(([, pile]) => pile.kind === "waste");
  const isUnlisted = waste && waste[1].face_up.length && !longest.has(waste[0]);
  const listed = free.length ? `Free: ${free.join("; ")}` : "No card is free";
  return together([listed, ...(isUnlisted ? [`the waste shows ${topName(waste[1])}`] : [])]);
}
