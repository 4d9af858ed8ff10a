// The stacks and queues behind the table, as they stand.

import { chip } from "../shared/cards.js";
import { byId, capital, count, fill, html } from "../shared/dom.js";
import { isOn } from "../shared/settings.js";
import { FOUNDATIONS, pileName, STOCK, TABLEAUS, WASTE } from "./board.js";

let earlier = null;

const hidden = (size) => Array(size).fill(null);

/** Each structure: [its pile's name, its class, its cards]. */
function structuresOf({ piles }) {
  return [
    [pileName(STOCK), "Stack", hidden(piles[STOCK].face_down)],
    ...[WASTE, ...FOUNDATIONS].map((place) => [pileName(place).split(" ")[0], "Stack", piles[place].face_up]),
    ...TABLEAUS.flatMap((place) => [
      [pileName(place), "Queue", hidden(piles[place].face_down)],
      [pileName(place), "Stack", piles[place].face_up],
    ]),
  ];
}

/** The operations that turn one state of a structure into the next. */
function operations(kind, before, after) {
  let same = 0;
  while (same < Math.min(before.length, after.length) && before[same] === after[same]) same++;
  const [out, into] = kind === "Stack" ? ["pop()", "push()"] : ["dequeue()", "enqueue()"];
  return [[out, before.length - same], [into, after.length - same]]
    .filter(([, times]) => times)
    .map(([name, times]) => (times > 1 ? `${name} ×${times}` : name))
    .join(", ");
}

export function showStructures(position) {
  const now = structuresOf(position);
  const before = earlier ?? now;
  earlier = now;
  if (!isOn("structures")) return;
  const rows = now.map(([name, kind, cards], at) => {
    const change = operations(kind, before[at][2], cards);
    const isHidden = cards[0] === null;
    const summary = isHidden && { role: "img", "aria-label": count(cards.length, "face-down card") };
    return html(
      "li",
      { class: change ? "changed" : null },
      html("span", { class: "name" }, html("b", {}, capital(name)), ` ${kind}`),
      html("span", { class: `cells ${kind.toLowerCase()}`, ...summary }, cards.map(chip)),
      change && html("code", {}, change),
    );
  });
  fill(byId("structure-list"), rows);
}
