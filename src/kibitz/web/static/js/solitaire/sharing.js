// The link that deals the same cards to someone else.

import { get } from "../common/api.js";
import { confirm, ONLY_HERE, openDialog, shareBox } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { dealAddress } from "../picker/links.js";
import { openAsText } from "../position/copying.js";
import { ask, enqueue, game, showGame } from "./session.js";

const COUNTS_AS_HELP =
  "The link holds the deal’s number, which gives away the hidden cards. Seeing it now counts as help, like a hint. Once the game is over, it is free.";

export async function openShare() {
  if (game.settings.is_own) return openAsText();
  const about = await get("about");
  if (game.settings.deal === null) {
    if (!(await confirm("Share this deal", COUNTS_AS_HELP, "Show the link", "Not now"))) return;
    await enqueue(async () => showGame(await ask("deal-number")));
  }
  const { rules, own_rules: keys, title, deal, passes, score } = game.settings;
  if (deal === null) return;
  const link = about.address + dealAddress({ rules: keys ?? rules, deal, score, passes });
  openDialog(
    `${title}, deal ${deal}`,
    html("p", {}, "Whoever opens this link gets the same cards, in a game of their own."),
    shareBox("Link to this deal", link),
    keys && html("p", { class: "note" }, "The link holds these rules too, so they need no file."),
    !about.is_shared && html("p", { class: "note" }, ONLY_HERE),
  );
}
