// What is offered when a game is won, can be finished, or runs out of moves.

import { celebrate } from "../common/celebration.js";
import { button, byId, count, fill, html, keepingFocus, primaryButton } from "../common/dom.js";
import { announce } from "../common/messages.js";
import { clock } from "../common/results.js";
import { firstControl } from "./board.js";
import { game } from "./session.js";

const notice = byId("notice");
notice.tabIndex = -1;
let lastShown;
/** The position in which the coach had no hint left. */
let outOfHints = null;
const here = () => `${game.id} ${game.turn}`;

/** The words, then each button's label and action. */
function ending(actions) {
  const review = ["Review", actions.review];
  const another = ["New deal", actions.another];
  if (game.is_won) {
    const { moves_made: moves, score } = game.position;
    const scored = score === null ? "" : `, scoring ${score}`;
    const words = `You won in ${count(moves, "move")} and ${clock(game.seconds)}${scored}.`;
    if (game.daily)
      return [`${words} ${game.daily.summary}`, another, review, ["Calendar", actions.calendar]];
    return [words, another, review, ["Results", actions.results]];
  }
  if (game.can_finish) return ["Every card can go home.", ["Finish", actions.finish]];
  if (!game.is_dead_end && outOfHints !== here()) return [];
  const back = [
    ["Undo", actions.undo],
    ["Restart", actions.restart],
  ];
  const { cleared, to_clear: all } = game.position;
  const words = game.is_dead_end ? "No useful move is left." : "The coach sees no useful move.";
  return [`${words} You cleared ${cleared} of ${all} cards.`, review, ...back, another];
}

export function endForLackOfHints(actions) {
  [outOfHints, lastShown] = [here(), null];
  showEnding(actions);
}

function showNotice([words, first, ...others]) {
  notice.hidden = !words;
  if (!words) return fill(notice);
  const main = primaryButton(...first);
  if (game.can_finish) main.id = "finish";
  const buttons = [main, ...others.map((each) => button(...each))];
  fill(notice, html("p", {}, words), html("div", { class: "row" }, buttons));
  announce(game.can_finish ? `${words} Press A to finish.` : words);
}

export function showEnding(actions) {
  const offered = ending(actions);
  if (JSON.stringify(offered) === lastShown) return;
  lastShown = JSON.stringify(offered);
  keepingFocus(
    () => showNotice(offered),
    () => (notice.hidden ? firstControl() : notice),
  );
  byId("celebration").hidden = !game.is_won;
  if (!game.is_won) return void fill(byId("celebration"));
  celebrate(byId("celebration"), "You won!");
  // The notice takes the focus, and not its button, which one Enter too many would press.
  notice.focus({ preventScroll: true });
}
