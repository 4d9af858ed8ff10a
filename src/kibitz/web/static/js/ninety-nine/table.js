// The oval: seats round it, the direction of play, the total and the cards played.

import { card } from "../common/cards.js";
import { byId, count, fill, html, setAttributes, svg } from "../common/dom.js";
import { animate, glide } from "../common/motion.js";
import { avatar, status, tokens } from "./people.js";

const CARDS_SHOWN = 4;
const CHEVRONS = 12;
export const cardOf = (move) => move.split(":")[0];

/** Places an element round an ellipse, clockwise from the bottom. */
export function around(share) {
  const angle = 2 * Math.PI * share;
  return { "--x": -Math.sin(angle), "--y": Math.cos(angle) };
}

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

function seatElement(state, seat, at) {
  const { table, you, seats } = state;
  const own = Math.max(
    0,
    seats.findIndex((each) => each.name === you?.name),
  );
  const hasTurn = !table.loser && table.ring[0] === seat.name;
  const hasLost = table.loser === seat.name;
  const isOut = !table.ring.includes(seat.name);
  const note = (isOut && "Out") || (hasLost && "Can’t play") || (!seat.bot && status(seat));
  const classes = { seat: true, "to-play": hasTurn, lost: hasLost, out: isOut };
  return html(
    "li",
    {
      class: Object.keys(classes)
        .filter((name) => classes[name])
        .join(" "),
      "aria-current": hasTurn,
      title: [seat.name, status(seat)].filter(Boolean).join(" · "),
      ...around((at - own) / seats.length),
    },
    avatar(seat, at),
    html("bdi", {}, seat.name),
    tokens(seat.tokens, state.settings.tokens),
    note && html("small", {}, note),
  );
}

/** `from` is where the last card came from, if it has only just been played. */
export function showTable(state, isNewPlay, from) {
  const { table, seats } = state;
  fill(
    byId("seats"),
    seats.map((seat, at) => seatElement(state, seat, at)),
  );
  byId("match").classList.toggle("crowded", seats.length > 6);
  byId("direction").classList.toggle("backward", !table.is_forward);
  heading.textContent = table.is_forward ? "Clockwise" : "Anticlockwise";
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
  const seat =
    byId("seats").children[seats.findIndex((each) => each.name === table.plays.at(-1).player)];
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
