// The link that deals the same cards to someone else.

import { get } from "../common/api.js";
import { dealAddress } from "../common/choices.js";
import { confirm, ONLY_HERE, openDialog, shareBox } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { ask, enqueue, game, showGame } from "./session.js";

const COUNTS_AS_HELP =
  "The link holds the deal’s number, which gives away the hidden cards. Seeing it now counts as help, like a hint. Once the game is over, it is free.";

export async function openShare() {
  const about = await get("about");
  if (game.settings.deal === null) {
    if (!(await confirm("Share this deal", COUNTS_AS_HELP, "Show the link", "Not now"))) return;
    await enqueue(async () => showGame(await ask("deal-number")));
  }
  const { rules, deal, passes, score } = game.settings;
  if (deal === null) return;
  openDialog(
    `Deal ${deal}`,
    html("p", {}, "Whoever opens this link gets the same cards, in a game of their own."),
    shareBox("Link to this deal", about.address + dealAddress({ rules, deal, score, passes })),
    !about.is_shared && html("p", { class: "note" }, ONLY_HERE),
  );
}
