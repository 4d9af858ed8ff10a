// The stacks and queues behind the table, as they stand.

import { cardName, chip } from "../common/cards.js";
import { byId, capital, count, fill, html } from "../common/dom.js";
import { isOn } from "../common/settings.js";
import { pileName, TABLEAUS } from "./board.js";

let earlier = null;

const hidden = (size) => Array(size).fill(null);

/** The cards in each of a pile's structures. */
function structuresOf(place, { face_down: down, face_up: up }) {
  if (TABLEAUS.includes(place)) return { queue: hidden(down), stack: up };
  return { stack: [...hidden(down), ...up] };
}

/** The operations that turn one state of a structure into the next. */
function operations(kind, before, after) {
  let same = 0;
  while (same < Math.min(before.length, after.length) && before[same] === after[same]) same++;
  const [out, into] = kind === "stack" ? ["pop()", "push()"] : ["dequeue()", "enqueue()"];
  const calls = { [out]: before.length - same, [into]: after.length - same };
  return Object.entries(calls)
    .filter(([, times]) => times)
    .map(([name, times]) => `${kind}.${name}${times > 1 ? ` ×${times}` : ""}`);
}

function cells(kind, cards) {
  const contents = cards[0] ? cards.map(cardName).join(", ") : count(cards.length, "card");
  const attributes = {
    class: `cells as-${kind}`,
    role: "img",
    "aria-label": `${kind}: ${contents}`,
  };
  return html("span", attributes, cards.map(chip));
}

function row(place, before, now) {
  const was = structuresOf(place, before.piles[place]);
  const structures = Object.entries(structuresOf(place, now.piles[place]));
  const calls = structures.flatMap(([kind, cards]) => operations(kind, was[kind], cards));
  return html(
    "li",
    { class: calls.length ? "changed" : null },
    html("b", {}, capital(pileName(place).split(" ")[0])),
    structures.map(([kind, cards]) => cells(kind, cards)),
    calls.length > 0 && html("code", {}, calls.join(", ")),
  );
}

/** With `isFresh`, the position does not follow from the last one, so no operations are shown. */
export function showStructures(position, isFresh = false) {
  const before = (!isFresh && earlier) || position;
  earlier = position;
  if (!isOn("structures")) return;
  const rows = Object.keys(position.piles).map((place) => row(place, before, position));
  const changed = fill(byId("structure-list"), rows).querySelector(".changed");
  changed?.scrollIntoView({ block: "nearest" });
}
