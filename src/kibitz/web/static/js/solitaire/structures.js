// The stacks and queues behind the table as they stand, and the calls that the last move made.

import { cardName, chip } from "../common/cards.js";
import { byId, count, fill, html } from "../common/dom.js";
import { isOn } from "../common/settings.js";
import { game } from "./session.js";

const hidden = (size) => Array(size).fill(null);

/** The cards in each of a pile's structures. */
function structuresOf({ face_down: down, face_up: up, has_queue: hasQueue }) {
  return hasQueue ? { queue: hidden(down), stack: up } : { stack: [...hidden(down), ...up] };
}

function cells(kind, cards) {
  const down = cards.filter((code) => !code).length;
  const names = cards.slice(down).map(cardName);
  const contents = [...(down || !names.length ? [count(down, "card")] : []), ...names].join(", ");
  const attributes = {
    class: `cells as-${kind}`,
    role: "img",
    "aria-label": `${kind}: ${contents}`,
  };
  return html("span", attributes, cards.map(chip));
}

const row = (pile, isChanged) =>
  html(
    "li",
    { class: isChanged ? "changed" : null },
    html("b", {}, pile.label.replace(" foundation", "")),
    Object.entries(structuresOf(pile)).map(([kind, cards]) => cells(kind, cards)),
  );

/** Only the game's own position has operations. One from a review has none. */
export function showStructures(position) {
  if (!isOn("structures")) return;
  const operations = position === game.position ? game.operations : [];
  const changed = new Set(operations.map((each) => each.place));
  const calls = operations.map((each) => html("li", {}, each.text));
  fill(byId("operation-list"), calls).scrollTop = 0;
  fill(
    byId("structure-list"),
    Object.entries(position.piles).map(([place, pile]) => row(pile, changed.has(place))),
  );
  byId("operation-list").scrollIntoView({ block: "nearest" });
}
