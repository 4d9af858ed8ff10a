// The rules, the seats, and the coach's review.

import { chip } from "../common/cards.js";
import { grid, openDialog } from "../common/dialog.js";
import { button, capital, html, refill } from "../common/dom.js";
import { percent } from "./hand.js";
import { send } from "./socket.js";
import { paceChoice } from "./lobby.js";
import { seatRow } from "./people.js";
import { cardOf } from "./table.js";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");

export function openHelp(effects) {
  const key = (name) => html("kbd", {}, name);
  openDialog(
    "How to play",
    html(
      "p",
      {},
      "Play a card and draw another. The total may never pass 99. If you have no card to play, you lose a token and a new round is dealt. The last player with a token wins.",
    ),
    grid(
      ["Card", "Effect"],
      RANKS.map((rank) => [rank, capital(effects[rank])]),
    ),
    html(
      "p",
      {},
      key("1"),
      " ",
      key("2"),
      " ",
      key("3"),
      " play a card, ",
      key("H"),
      " asks for a hint, ",
      key("V"),
      " reviews your plays, and ",
      key("S"),
      " tells a screen reader how things stand.",
    ),
  );
}

/** The button that hands a seat to a bot, or takes it back, if this viewer might press it. */
export function standInButton({ you, seats }, seat) {
  if (!you || seat.bot || !seat.tokens) return null;
  const hand = (label) => button(label, () => send("stand-in", { seat: seat.name }));
  if (seat.name === you.name) {
    return seat.has_stand_in
      ? button("Take my seat back", () => send("take-back"))
      : hand("Let a bot play for me");
  }
  const mayAct = you.is_host || !seats[0].is_present;
  return mayAct && !seat.is_present && !seat.has_stand_in ? hand("Let a bot stand in") : null;
}

const roll = html("ol", { class: "roll" });

export function showSeats(state) {
  const rows = () => state.seats.map((seat, at) => seatRow(state, at, standInButton(state, seat)));
  refill(roll, [state.seats, state.you?.name], rows);
}

export const openSeats = (state) =>
  openDialog("Seats", roll, state.you?.is_host && paceChoice(state.settings.pace));

function chance({ move, loss }) {
  const amount = move.split(":")[1];
  return html(
    "span",
    { class: "chance" },
    chip(cardOf(move)),
    amount && ` as ${amount}`,
    ` ${percent(loss)}`,
  );
}

export function openReview({ summary, plays }) {
  const mistakes = plays.filter((play) => play.is_mistake);
  const row = (play) => [
    `${play.round}${play.lost_round ? ", lost" : ""}`,
    play.total,
    html("span", { class: "chips" }, play.hand.map(chip)),
    chance(play.played),
    chance(play.best),
  ];
  const listing = mistakes.length > 0 && [
    html(
      "p",
      { class: "note" },
      "Each figure is the chance of losing the round, from what you could see.",
    ),
    grid(["Round", "Total", "You held", "Played", "Better"], mistakes.map(row)),
  ];
  openDialog("Your plays", html("p", {}, summary), listing);
}
