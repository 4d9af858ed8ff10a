// A move is spelt 4S, 1C:11 with an amount, or 5H@2 with the seat that it picks.

import { cardName } from "../common/cards.js";

export const cardOf = (move) => move.split(/[:@]/)[0];
export const signed = (number) => String(number).replace("-", "−");

/** What was chosen besides the card. With no `names` of the seats, the pick is left out. */
export function choiceIn(move, names = null) {
  const [played, seat] = move.split("@");
  const amount = played.split(":")[1];
  return (
    (amount ? ` as ${signed(amount)}` : "") + (seat && names ? `, picking ${names[seat]}` : "")
  );
}

export const moveName = (move, names) => cardName(cardOf(move)) + choiceIn(move, names);
