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
  const rows = results.filter((row) => row.kind === "solitaire" && row.is_own === Boolean(keys));
  // One's own rules under a built-in game's name are counted under another, but keep their title.
  const isRenamed = keys && builtIn.some(({ id }) => id === entry.name);
  return rows.find((row) =>
    isRenamed ? row.rules_title === entry.title : row.rules === entry.name,
  );
}

/** What to send as a new game's `rules`. */
export const rulesOf = ({ entry, keys }) => keys ?? entry.name;
