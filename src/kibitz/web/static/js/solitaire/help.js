// How to play: the rules of the game on the table, and then the page's own controls.

import { get } from "../common/api.js";
import { openDialog } from "../common/dialog.js";
import { byId, html } from "../common/dom.js";
import { rulesPage } from "../picker/rules-page.js";
import { game } from "./session.js";

const NO_COACH = "The coach does not know this game, so Hint, Light and Review are off.";

export function openHelp() {
  openDialog(
    game ? `How to play ${game.settings.title}` : "How to play",
    game && rulesPage(get(`solitaire/rules?game=${game.id}`)),
    html("h3", { class: "controls" }, "At the table"),
    game && !game.settings.has_coach && html("p", { class: "note" }, NO_COACH),
    byId("help-text").content.cloneNode(true),
  );
}
