// How a player is shown, in the lobby and at the table.

import { count, html, icon } from "../common/dom.js";

export const BOT_LEVELS = {
  "first-card": "Easy",
  keeper: "Medium",
  expert: "Hard",
  random: "Random",
};
const STANDINGS = { away: "Away", idle: "Idle", "stood-in": "Bot stands in", gone: "Left" };
const MOST_DRAWN = 3;

export const ownSeat = ({ seats, you }) => seats.find((seat) => seat.name === you?.name);
export const dealtSeats = ({ seats }) => seats.filter((seat) => !seat.is_waiting);
export const seatOnTurn = ({ seats, table }) =>
  seats.find((seat) => !table.loser && !table.is_over && seat.name === table.ring[0]);

/** A flag or an accented letter is several code points, but one character to a reader. */
function initial(name) {
  const [{ segment }] = new Intl.Segmenter().segment(name);
  return segment.toUpperCase();
}

export function avatar(seat, at) {
  const face = seat.bot || seat.has_stand_in ? icon("bot") : initial(seat.name);
  return html("span", { class: "avatar", "aria-hidden": true, "--hue": 40 + at * 83 }, face);
}

export const status = (seat) =>
  seat.bot ? `${BOT_LEVELS[seat.bot] ?? seat.bot} bot` : STANDINGS[seat.standing];

export function tokens(held, atStart) {
  const coin = (at) => html("i", { class: at < held ? "coin" : "coin spent" });
  const coins =
    atStart > MOST_DRAWN
      ? [coin(0), `×${held}`]
      : Array.from({ length: atStart }, (_, at) => coin(at));
  return html("span", { class: "tokens", role: "img", "aria-label": count(held, "token") }, coins);
}
