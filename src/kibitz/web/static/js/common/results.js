// This browser's results.

import { drillsLink, mistakesOverTime } from "../practice/progress.js";
import { get } from "./api.js";
import { grid, openDialog } from "./dialog.js";
import { capital, html } from "./dom.js";
import { dayName, dealName, gameAddress } from "./games.js";

export function clock(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

const best = (results) => (results.best_seconds == null ? null : clock(results.best_seconds));

export function resultsLine(results) {
  const time = best(results);
  return `Won ${results.won} of ${results.played}${time ? ` · best ${time}` : ""}`;
}

function totals(results, isOpen) {
  const share = Math.round((100 * results.won) / (results.played || 1));
  const figures = {
    Played: results.played,
    Won: `${results.won} (${share}%)`,
    "Won unaided": results.won_unaided,
    Streak: `${results.streak}, best ${results.best_streak}`,
    "Best time": best(results),
    "Mistakes a game": results.mistakes?.mistakes_a_game.toFixed(1),
  };
  for (const [scoring, score] of Object.entries(results.best_scores))
    figures[`Best score (${scoring})`] = score;
  const pairs = Object.entries(figures)
    .filter(([, figure]) => figure != null)
    .map(([name, figure]) => html("div", {}, html("dt", {}, name), html("dd", {}, figure)));
  const heading = [
    html("b", {}, results.rules_title),
    html("small", {}, resultsLine(results)),
    // Rules of one's own may share a title, but never the name that they are counted under.
    results.own_rules && html("span", { class: "deal-name note" }, results.rules),
  ];
  return html(
    "details",
    { class: "totals", open: isOpen },
    html("summary", {}, heading),
    html("dl", { class: "figures" }, pairs),
    results.mistakes && mistakesOverTime(results.mistakes),
  );
}

function gameRow(game) {
  const name = game.rules_title;
  const isSolitaire = game.kind === "solitaire";
  const isAided = game.status === "won" && game.hints + game.undos > 0;
  const opens = isSolitaire && game.status !== "damaged";
  return [
    [
      opens ? html("a", { href: gameAddress(game.id) }, name) : name,
      isSolitaire && html("small", { class: "deal-name" }, dealName(game)),
    ],
    capital(game.status.replace("-", " ")) + (isAided ? " with help" : ""),
    game.moves,
    game.score,
    dayName(game.updated),
  ];
}

export async function openResults() {
  const { results, games, drills } = await get("results");
  const latest = games.length > 0 && [
    html("h3", {}, "Latest games"),
    grid(["Game", "Result", "Moves", "Score", "Day"], games.map(gameRow)),
  ];
  const nothing =
    !results.length && html("p", {}, "No games yet. This browser’s will be counted here.");
  // The game that was played last leads, with its figures in view.
  const isLatest = (each) => each.rules === games[0]?.rules;
  const rows = results
    .sort((a, b) => isLatest(b) - isLatest(a))
    .map((each, at) => totals(each, at === 0));
  openDialog("Results", nothing || html("div", {}, rows), drillsLink(drills), latest);
}
