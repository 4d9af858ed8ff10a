// How to play: the rules of the game on the table, and then the page's own controls.

import { get } from "../common/api.js";
import { openDialog } from "../common/dialog.js";
import { byId, html } from "../common/dom.js";
import { rulesPage } from "../picker/rules-page.js";
import { game } from "./session.js";

export function openHelp() {
  openDialog(
    game ? `How to play ${game.settings.title}` : "How to play",
    game && rulesPage(get(`solitaire/rules?game=${game.id}`)),
    html("h3", { class: "controls" }, "At the table"),
    byId("help-text").content.cloneNode(true),
  );
}
