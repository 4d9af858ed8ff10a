// How a player is shown, in the lobby and at the table.

import { count, html, icon } from "../common/dom.js";

export const BOT_LEVELS = {
  "first-card": "Easy",
  keeper: "Medium",
  expert: "Hard",
  random: "Random",
};

export function avatar(seat, at) {
  const face = seat.bot || seat.has_stand_in ? icon("bot") : [...seat.name][0].toUpperCase();
  return html("span", { class: "avatar", "aria-hidden": true, "--hue": 40 + at * 83 }, face);
}

export function status(seat) {
  if (seat.bot) return `${BOT_LEVELS[seat.bot] ?? seat.bot} bot`;
  if (seat.has_stand_in) return "Bot stands in";
  return seat.is_present ? "" : "Away";
}

const MOST_DRAWN = 5;

export function tokens(held, atStart) {
  const coin = (at) => html("i", { class: at < held ? "coin" : "coin spent" });
  const coins =
    atStart > MOST_DRAWN
      ? [coin(0), `×${held}`]
      : Array.from({ length: atStart }, (_, at) => coin(at));
  return html("span", { class: "tokens", role: "img", "aria-label": count(held, "token") }, coins);
}

/** A row of a list of seats. */
export function seatRow(state, at, action) {
  const seat = state.seats[at];
  const notes = [seat.name === state.you?.name && "You", at === 0 && "Host", status(seat)];
  const name = html(
    "span",
    { class: "who" },
    html("bdi", {}, seat.name),
    html("small", {}, notes.filter(Boolean).join(" · ")),
  );
  return html("li", {}, avatar(seat, at), name, action);
}
