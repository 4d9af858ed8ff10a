// The games on offer. Each is {id, entry}, and one of the player's own also has `keys` and `page`.

import { get } from "../common/api.js";
import { ownGames, ownId } from "./own-games.js";

let builtIn = null;

/** The player's own come first. */
export async function gamesOnOffer() {
  builtIn ??= (await get("solitaire/catalogue")).map((entry) => ({ id: entry.name, entry }));
  return [...ownGames(), ...builtIn];
}

/** The id of the game that is being played with these settings. */
export const idOf = ({ rules, title, own_rules: keys }) => (keys ? ownId(rules, title) : rules);

/** Its row of the player's results, if it has been played. */
export function resultsOf({ entry, keys }, results) {
  // An edited file is another game under the same name, so one's own are known by their keys.
  if (keys) return results.find((row) => JSON.stringify(row.own_rules) === JSON.stringify(keys));
  return results.find((row) => row.rules === entry.name);
}

/** What to send as a new game's `rules`. */
export const rulesOf = ({ entry, keys }) => keys ?? entry.name;
