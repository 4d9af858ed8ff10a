// The games on offer. Each is {id, entry}, and one of the player's own also has `keys` and `page`.

import { get } from "../common/api.js";
import { ownGames, ownId } from "../common/own-games.js";

let builtIn = null;

/** The player's own come first. */
export async function gamesOnOffer() {
  builtIn ??= (await get("solitaire/catalogue")).map((entry) => ({ id: entry.name, entry }));
  return [...ownGames(), ...builtIn];
}

/** The id of the game that is being played with these settings. */
export const idOf = ({ rules, title, own_rules: keys }) => (keys ? ownId(rules, title) : rules);

/** What to send as a new game's `rules`. */
export const rulesOf = ({ entry, keys }) => keys ?? entry.name;
