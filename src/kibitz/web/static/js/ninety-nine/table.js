// The middle of the table: the direction of play, the total and the cards played.

import { card } from "../common/cards.js";
import { byId, count, fill, html, setAttributes, svg } from "../common/dom.js";
import { animate, glide } from "../common/motion.js";
import { cardOf } from "./moves.js";
import { dealtSeats } from "./people.js";
import { showSeatsAtTable } from "./seats.js";

const CARDS_SHOWN = 4;
const CHEVRONS = 12;

const total = html("b", { id: "total" });
const arc = svg("circle", { class: "arc", r: 45, pathLength: 100 });
const dial = html(
  "p",
  { class: "dial" },
  svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, svg("circle", { r: 45 }), arc),
  html("span", {}, "Total"),
  total,
);
const deck = html("div", { id: "deck", role: "img" }, card(null));
const played = html("div", { id: "played" });
const heading = html("p", { class: "heading-of-play" });
fill(byId("centre"), deck, dial, played, heading);
fill(
  byId("direction"),
  Array.from({ length: CHEVRONS }, (_, at) =>
    html("i", { "--along": `${(100 * (at + 0.5)) / CHEVRONS}%` }),
  ),
);

/** `from` is where the last card came from, if it has only just been played. */
export function showTable(state, isNewPlay, from) {
  const { table } = state;
  showSeatsAtTable(state);
  byId("direction").classList.toggle("backward", !table.is_forward);
  heading.textContent = table.is_forward ? "↻ Clockwise" : "↺ Anticlockwise";
  total.textContent = String(table.total).replace("-", "−");
  const share = Math.max(0, table.total) / table.limit;
  setAttributes(dial, { "--share": share, "data-hot": share > 0.9 });
  setAttributes(deck, {
    "aria-label": `Deck, ${count(table.deck_size, "card")}`,
    "data-count": table.deck_size,
  });
  const key = `${state.turn}`;
  if (played.dataset.turn !== key) layPlayed(table);
  played.dataset.turn = key;
  if (!isNewPlay) return;
  const at = dealtSeats(state).findIndex((each) => each.name === table.plays.at(-1).player);
  const seat = byId("seats").children[at];
  glide(played.lastChild, from ?? seat.getBoundingClientRect(), { duration: 420 });
  animate(total, { scale: [1.35, 1] }, { duration: 420 });
}

function layPlayed(table) {
  const last = table.plays.slice(-CARDS_SHOWN);
  const cards = last.map((play, at) => {
    const number = table.plays_made - last.length + at;
    const isCovered = at < last.length - 1;
    return setAttributes(card(cardOf(play.move)), {
      "--tilt": `${((number * 7) % 5) * 4 - 8}deg`,
      "aria-hidden": isCovered,
    });
  });
  fill(played, cards);
}
