// The solitaire page: the score line, the toolbar, and what is offered when a game runs out.

import { get } from "../common/api.js";
import { equipPage } from "../common/bar.js";
import { celebrate } from "../common/celebration.js";
import { openDialog } from "../common/dialog.js";
import {
  button,
  byId,
  capital,
  count,
  fill,
  html,
  primaryButton,
  setEnabled,
} from "../common/dom.js";
import { clock, openResults, RULE_NAMES } from "../common/results.js";
import { bindSwitch } from "../common/settings.js";
import { announce, tellRefusal } from "../common/voice.js";
import { hint, updateLight } from "./coach.js";
import { begin, dealAnother, openNewGame, openShare } from "./dealing.js";
import "./keys.js";
import "./pointer.js";
import { openReview } from "./review.js";
import { finish, game, inTurn, onChange, redo, rewind, undo } from "./session.js";
import { showStructures } from "./structures.js";

/** Starts when earlier input is done, but holds up none that comes later. */
const soon = (task) => inTurn(() => void task().catch(tellRefusal));
const actions = {
  new: () => inTurn(openNewGame),
  restart: () => inTurn(() => game.can_undo && rewind(0)),
  undo: () => inTurn(undo),
  redo: () => inTurn(redo),
  hint: () => soon(hint),
  review: () => soon(openReview),
  share: () => soon(openShare),
};
equipPage(() => openDialog("How to play", byId("help-text").content.cloneNode(true)));
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
bindSwitch("light", updateLight);
bindSwitch("structures", () => showStructures(game.position));

// The server's clock runs from a move until the page is hidden. This one keeps step with it.
const seconds = () =>
  game.seconds + (game.clockStarted ? performance.now() - game.clockStarted : 0) / 1000;
const showTime = () => game && (byId("time").textContent = clock(seconds()));
setInterval(showTime, 500);

document.addEventListener("visibilitychange", () => {
  if (!document.hidden || !game?.clockStarted) return;
  navigator.sendBeacon("/api/solitaire/pause");
  Object.assign(game, { seconds: seconds(), clockStarted: null });
});

function showFacts() {
  const { settings, position } = game;
  const kind = settings.daily
    ? "Daily deal"
    : settings.grade
      ? `${capital(settings.grade)} deal`
      : "Deal";
  byId("title").textContent = RULE_NAMES[settings.rules];
  byId("deal").textContent = `${kind.replace("Any", "Winnable")} ${settings.deal}`;
  byId("moves").textContent = position.moves_made;
  byId("score").textContent = position.score;
  byId("score").parentElement.hidden = position.score === null;
  byId("passes").textContent = capital(position.passes);
  showTime();
  for (const id of ["undo", "restart"]) setEnabled(byId(id), game.can_undo);
  setEnabled(byId("redo"), game.can_redo);
}

function ending() {
  const review = ["Review", actions.review];
  if (game.is_won) {
    const { moves_made: moves, score } = game.position;
    const scored = score === null ? "" : `, scoring ${score}`;
    const words = `You won in ${count(moves, "move")} and ${clock(game.seconds)}${scored}.`;
    return [words, ["New deal", dealAnother], review, ["Results", () => soon(openResults)]];
  }
  if (game.can_finish) return ["Every card can go home.", ["Finish", () => inTurn(finish)]];
  if (!game.is_dead_end) return [];
  const others = [
    ["Undo", actions.undo],
    ["Restart", actions.restart],
    ["New deal", dealAnother],
  ];
  return ["No useful move is left.", review, ...others];
}

let lastWords;

function showEnding() {
  const [words, first, ...others] = ending();
  if (words === lastWords) return;
  lastWords = words;
  const notice = byId("notice");
  if (notice.contains(document.activeElement)) byId("new").focus();
  notice.hidden = !words;
  byId("board").classList.toggle("with-notice", Boolean(words));
  byId("celebration").hidden = !game.is_won;
  if (game.is_won) celebrate(byId("celebration"), "You won!");
  else fill(byId("celebration"));
  if (!words) return fill(notice);
  const main = primaryButton(...first);
  if (game.can_finish) main.id = "finish";
  fill(
    notice,
    html("p", {}, words),
    html(
      "div",
      { class: "row" },
      main,
      others.map((each) => button(...each)),
    ),
  );
  return announce(game.can_finish ? `${words} Press A to finish.` : words);
}

onChange(({ dealing }) => {
  showFacts();
  showEnding();
  showStructures(game.position, dealing);
});

await inTurn(begin);
byId("toolbar").inert = false;
// Asking starts the coach warming up, so that it is ready by the first hint.
get("coach").catch(tellRefusal);
