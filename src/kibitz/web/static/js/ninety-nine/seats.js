// The seats at the table: round an oval where there is room, and otherwise in two columns.

import { byId, fill, html, setAttributes } from "../common/dom.js";
import { countdown } from "./countdown.js";
import { avatar, dealtSeats, ownSeat, seatOnTurn, status, tokens } from "./people.js";
import { reactionBubble } from "./reactions.js";

/** For an oval of so many seats: the stage's least width and height. */
const OVAL_NEEDS = [
  [4, 340, 500],
  [6, 560, 500],
  [10, 760, 580],
];
/** Round an oval, a name gets about one letter for this much of the stage's width. */
const PIXELS_PER_LETTER = 42;
const PHONE_WIDTH = 560;
const BRIEFLY = { away: "Away", idle: "Idle", "stood-in": "Bot", gone: "Left" };
const [match, list] = [byId("match"), byId("seats")];

/** Places an element round an ellipse, clockwise from the bottom. */
export function around(share) {
  const angle = 2 * Math.PI * share;
  return { "--x": -Math.sin(angle), "--y": Math.cos(angle) };
}

/** Clockwise again: up the left column, and down the right. */
function inColumns(place, seats) {
  const rows = Math.ceil(seats / 2);
  const isLeft = place < rows;
  return { "--column": isLeft ? 1 : 3, "--row": isLeft ? rows - place : place - rows + 1 };
}

function chooseLayout() {
  const { clientWidth: width, clientHeight: height } = match.parentElement;
  const [, across, down] = OVAL_NEEDS.find(([most]) => list.childElementCount <= most);
  const letters = [...list.querySelectorAll("bdi")].map((name) => name.textContent.length);
  const cutsNames = width < PHONE_WIDTH && width < PIXELS_PER_LETTER * Math.max(...letters);
  match.classList.toggle("columns", width < across || height < down || cutsNames);
}
new ResizeObserver(chooseLayout).observe(match.parentElement);

function note(state, seat) {
  const { table } = state;
  if (table.loser === seat.name) return "Stuck";
  if (!seat.tokens) return "Out";
  if (seat === seatOnTurn(state) && state.seconds_left !== null) return countdown();
  return table.skipped === seat.name ? "Skipped" : BRIEFLY[seat.standing];
}

function seatElement(state, seat, at, place, seats) {
  const hasTurn = seat === seatOnTurn(state);
  const words = note(state, seat);
  const classes = ["seat", hasTurn && "to-play", !seat.tokens && "out"];
  return html(
    "li",
    {
      class: [...classes, state.table.loser === seat.name && "lost"].filter(Boolean).join(" "),
      "aria-current": hasTurn,
      title: [seat.name, status(seat)].filter(Boolean).join(" · "),
      ...around(place / seats),
      ...inColumns(place, seats),
    },
    avatar(seat, at),
    html("bdi", {}, seat.name),
    state.has_tokens && tokens(seat.tokens, state.settings.tokens),
    words && html("small", {}, words),
    seat.reaction && reactionBubble(seat.reaction),
  );
}

export function showSeatsAtTable(state) {
  const seats = dealtSeats(state);
  const [own, many] = [Math.max(0, seats.indexOf(ownSeat(state))), seats.length];
  fill(
    list,
    seats.map((seat, at) => seatElement(state, seat, at, (at - own + many) % many, many)),
  );
  setAttributes(match, { "--rows": Math.ceil(many / 2) });
  match.classList.toggle("crowded", many > 6);
  chooseLayout();
}
