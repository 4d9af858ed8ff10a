// What the player last chose in New game, and the links that deal such a game.

import { recall, remember } from "./storage.js";

export const USUAL = { rules: "aces-out", score: "standard", passes: null, winnable: null };

/** `passes` is a limit that the player set, and not one that comes with the score. */
export const lastChoices = () => ({ ...USUAL, ...recall("choices", {}) });
export const rememberChoices = (choices) => remember("choices", { ...lastChoices(), ...choices });

export function dealAddress(asked) {
  const given = Object.entries(asked).filter(([, value]) => value != null);
  return `/solitaire?${new URLSearchParams(given)}`;
}
