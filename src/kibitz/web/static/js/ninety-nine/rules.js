// The room's rules, in the server's words.

import { get } from "../common/api.js";
import { grid, openDialog } from "../common/dialog.js";
import { capital, html } from "../common/dom.js";
import { tellRefusal } from "../common/messages.js";
import { roomId } from "./socket.js";

const KEYS = [
  ["1", ", 2 and so on play a card, "],
  ["H", " asks for a hint, "],
  ["V", " reviews your plays, "],
  ["R", " reacts, and "],
  ["S", " tells a screen reader how things stand."],
];

export const titleOf = (name) => capital(name.replace("-", " "));

export function rulesTitle({ rules, house_rules: house }) {
  if (!house) return titleOf(rules);
  return rules === "house" ? "House rules" : `House rules: ${rules}`;
}

export const roomRules = () => get(`rooms/${roomId}/rules`);

function showRules({ name, sentences, cards }) {
  const file = { href: `/api/rooms/${roomId}/rules.toml`, download: `${name}.toml` };
  openDialog(
    `How to play: ${name}`,
    html("p", {}, sentences.join(" ")),
    grid(
      ["Card", "Effect"],
      cards.map(([label, effect]) => [label, capital(effect)]),
    ),
    html("p", {}, ...KEYS.map(([key, does]) => [html("kbd", {}, key), does])),
    html("a", file, "Save these rules as a file"),
  );
}

export const openRules = () => roomRules().then(showRules, tellRefusal);
