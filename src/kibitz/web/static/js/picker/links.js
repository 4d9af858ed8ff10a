// Links that deal a game. Rules of one's own travel whole in the link, so it works for anyone.

import { Refusal } from "../common/refusal.js";

const DAMAGED = {
  code: "bad-link",
  message: "the rules in this link are cut short or damaged; ask for the whole link again",
};

export const today = () =>
  new Date(Date.now() - new Date().getTimezoneOffset() * 60e3).toISOString().slice(0, 10);

export function dealAddress({ rules, ...others }) {
  // The keys go last, where a link that has lost its end cannot pass for a whole one.
  const asked =
    typeof rules === "string" ? { rules, ...others } : { ...others, own: JSON.stringify(rules) };
  const given = Object.entries(asked).filter(([, value]) => value != null);
  return `/solitaire?${new URLSearchParams(given)}`;
}

/** The page that takes a position of this game. */
export const positionAddress = (game) => `/position?${new URLSearchParams({ game })}`;

function ownRules(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(DAMAGED);
  }
}

export function askedByLink(query) {
  const asked = {};
  for (const key of ["rules", "deal", "score", "winnable"])
    if (query.has(key)) asked[key] = query.get(key);
  if (query.has("own")) asked.rules = ownRules(query.get("own"));
  // What is not a number goes as it is, for the server to refuse.
  const passes = query.get("passes");
  if (passes) asked.passes = /^\d+$/.test(passes) ? Number(passes) : passes;
  if (query.has("daily")) asked.daily = query.get("daily") || today();
  return asked;
}
