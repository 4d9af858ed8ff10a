// At the table: asks what each ?? card is as it turns up.

import { cardName } from "../common/cards.js";
import { button, html } from "../common/dom.js";
import { announce, tell } from "../common/messages.js";
import { isOn } from "../common/settings.js";
import { isSecondHalf } from "../common/taps.js";
import { board, cardsOf, topOf } from "../solitaire/board.js";
import { ask, enqueueInput, game, onChange, showGame } from "../solitaire/session.js";
import { openCorrection } from "./correcting.js";
import { Pad } from "./pad.js";

/** Of a card, to see that it is the one asked about. */
const ENOUGH_PIXELS = 36;
let lastTapOutside = null;
let lastAsked = null;

const question = html("p", { id: "question", tabindex: -1 });
const typed = html("input", {
  "aria-labelledby": "question",
  placeholder: "or type: 7H",
  autocomplete: "off",
  spellcheck: "false",
  required: true,
});
const skip = button("Not seen", () => name("??"));
const correct = button("Correct…", openCorrection, { "aria-label": "Correct an earlier card" });
// The pad may open under a finger, where the second half of a double tap would name a card.
const pad = new Pad("The pack", (code, _, tap) => isSecondHalf(lastTapOutside, tap) || name(code));
const onsubmit = (event) => {
  event.preventDefault();
  name(typed.value);
  typed.value = "";
};
const panel = html(
  "section",
  { id: "asking", "aria-label": "Name the card", hidden: true },
  html("form", { onsubmit }, question, typed, skip, correct),
  pad.element,
);
board.parentElement.after(panel);
board.addEventListener("pointerup", (event) => (lastTapOutside = event));

const name = (cards) =>
  enqueueInput(async () => {
    const before = game.naming.named.length;
    const next = await ask("name", { cards, send_home: isOn("sendHome") });
    const names = next.naming.named.slice(before).map((code) => `the ${cardName(code)}`);
    if (names.length) announce(`Named ${names.join(", ")}`);
    showGame(next, { changes: next.changes });
    for (const change of next.changes) announce(change.text);
    if (!before && names.length) tell("If you name a card wrongly, Undo takes the name back");
  });

/** The pad lies at the foot of the felt, unless that would hide the card that it asks about. */
function keepClearOf(element) {
  panel.classList.remove("above");
  element.scrollIntoView({ block: "nearest" });
  // The card may still be in flight, so its pile tells where it will land.
  const top = element.parentElement.getBoundingClientRect().top + element.offsetTop;
  const covered = panel.getBoundingClientRect().top;
  panel.classList.toggle("above", top + Math.min(element.offsetHeight / 2, ENOUGH_PIXELS) > covered);
}

onChange(() => {
  const [asked] = game.naming?.asked ?? [];
  const [before, hadFocus] = [lastAsked, panel.contains(document.activeElement)];
  lastAsked = asked;
  board.querySelector(".asked")?.classList.remove("asked");
  panel.hidden = !asked;
  if (!asked && hadFocus && game.position.piles[before.place]) topOf(before.place).focus();
  if (!asked) return;
  const element = cardsOf(asked.place).at(-1 - asked.depth);
  element.classList.add("asked");
  question.textContent = asked.question;
  skip.hidden = !asked.is_optional;
  correct.hidden = !game.naming.named.length;
  pad.offer(game.naming.unnamed);
  keepClearOf(element);
  if (hadFocus) announce(asked.question);
  if (panel.contains(document.activeElement) && !document.activeElement.hidden) return;
  (typed.offsetParent ? typed : question).focus({ preventScroll: true });
});
