// The round in words: the log, and what a screen reader hears.

import { cardName, chip } from "../common/cards.js";
import { byId, count, html, refill } from "../common/dom.js";
import { announce } from "../common/messages.js";
import { cardOf } from "./table.js";

export function moveName(move) {
  const [code, amount] = move.split(":");
  return amount ? `${cardName(code)} as ${amount}` : cardName(code);
}

const playInWords = ({ player, move, total, notes }) =>
  [`${player} plays the ${moveName(move)}`, `Total ${total}`, ...notes].join(". ");

export function showLog({ table, you }) {
  const own = table.plays.findLastIndex((play) => play.player === you?.name);
  const row = (play, at) =>
    html(
      "li",
      { class: at > own ? "recent" : null },
      html("bdi", {}, play.player),
      chip(cardOf(play.move)),
      html("b", {}, html("span", { class: "unseen" }, "total "), play.total),
      play.notes.length > 0 && html("small", {}, play.notes.join(". ")),
    );
  refill(byId("log"), table.plays, () => table.plays.map(row).reverse());
}

export function sayPosition({ table, you, seats }) {
  const hand = you?.hand.map((held) => cardName(held.card)).join(", ");
  const tokens = seats.map((seat) => `${seat.name} ${count(seat.tokens, "token")}`).join(", ");
  announce(
    [`Total ${table.total}`, `${table.ring[0]} to play`, hand && `You hold ${hand}`, tokens]
      .filter(Boolean)
      .join(". "),
  );
}

function sayArrivals(before, state) {
  for (const seat of state.seats) {
    const was = before.seats.find((each) => each.name === seat.name);
    if (!was) announce(`${seat.name} sits down`);
    else if (was.is_present !== seat.is_present)
      announce(`${seat.name} is ${seat.is_present ? "back" : "away"}`);
    else if (seat.has_stand_in && !was.has_stand_in) announce(`A bot stands in for ${seat.name}`);
  }
}

export function sayChanges(before, state) {
  if (before) sayArrivals(before, state);
  const { table, you } = state;
  if (!table || before?.turn === state.turn) return;
  const heard = before?.table?.round === table.round ? before.table.plays_made : 0;
  const unheard = Math.min(table.plays_made - heard, state.seats.length);
  if (!table.plays_made) announce(`Round ${table.round}. ${table.ring[0]} starts`);
  for (const play of unheard > 0 ? table.plays.slice(-unheard) : []) announce(playInWords(play));
  if (table.ending.length) announce(table.ending.join(". "));
  if (you?.legal_moves.length) {
    const hand = you.hand.map((held) => cardName(held.card)).join(", ");
    announce(`Your turn. Total ${table.total}. You hold ${hand}`);
  }
}
