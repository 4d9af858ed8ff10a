// The game that was played last, and what the player last chose for each game in New game.

import { recall, remember } from "../common/storage.js";

export const rememberPlayed = (id) => remember("last-game", id);

/** Failing that, the first built-in game. */
export const lastPlayed = (games) =>
  games.find(({ id }) => id === recall("last-game")) ?? games.find(({ keys }) => !keys);

/** `passes` is a limit that the player set, and not one that comes with the game or its score. */
export function lastChoices({ id, entry }) {
  const { score, passes = null, winnable = null } = recall(`choices.${id}`, {});
  // A rules file may have changed since they were made.
  return {
    score: entry.scorings.some(({ name }) => name === score) ? score : entry.score,
    passes: entry.takes_passes ? passes : null,
    winnable,
  };
}

export const rememberChoices = ({ id }, choices) => remember(`choices.${id}`, choices);
