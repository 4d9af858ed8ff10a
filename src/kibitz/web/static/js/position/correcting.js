// Correcting a card that was named wrongly some moves ago.

import { cardName } from "../common/cards.js";
import { openDialog } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { tell } from "../common/messages.js";
import { ask, enqueueInput, game, showGame } from "../solitaire/session.js";
import { Pad } from "./pad.js";

export function openCorrection() {
  const { named, unnamed } = game.naming;
  const question = html("p", { role: "status" }, "Which card did you name by mistake?");
  let wrong = null;
  const pad = new Pad("The pack", (code, isOffered) => {
    if (wrong) return enqueueInput(() => rename(code));
    if (!isOffered) return tell(`You have not named the ${cardName(code)}`, "refusal");
    wrong = code;
    question.textContent = `What should the ${cardName(code)} have been?`;
    // The last ?? was worked out and is in neither list, but it may be the right card.
    pad.offer(unnamed.length ? [...unnamed, ...named] : undefined);
  });
  const dialog = openDialog("Correct a card", question, pad.offer(named).element);

  async function rename(right) {
    if (!dialog.open) return;
    const next = await ask("rename", { wrong, right });
    dialog.close();
    showGame(next, { changes: [] });
    tell(`Corrected: the ${cardName(wrong)} is now the ${cardName(right)}`);
  }
}
