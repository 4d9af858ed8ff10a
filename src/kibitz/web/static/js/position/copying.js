// A position of the player's own, as text for a file or another program.

import { choice, openDialog } from "../common/dialog.js";
import { button, html } from "../common/dom.js";
import { ask, game } from "../solitaire/session.js";
import { openCorrection } from "./correcting.js";

const FORMATS = { kibitz: "kibitz", digits: "Digits", solvitaire: "Solvitaire", board: "Board" };

export async function openAsText() {
  const texts = await ask("text");
  const text = html("textarea", { rows: 7, readonly: true, onfocus: () => text.select() });
  text.value = texts.kibitz;
  const offered = Object.fromEntries(Object.keys(texts).map((name) => [name, FORMATS[name]]));
  const formats = choice("Format", "format", offered, "kibitz");
  formats.addEventListener("change", ({ target }) => (text.value = texts[target.value]));
  openDialog(
    "Your position",
    Object.keys(texts).length > 1 && formats,
    html("label", { class: "field" }, html("span", {}, "As it stands, to copy"), text),
    html(
      "div",
      { class: "row" },
      game.naming?.named.length > 0 && button("Correct a card", openCorrection),
      html("a", { class: "button", href: "/position" }, "Set out another"),
    ),
  );
}
