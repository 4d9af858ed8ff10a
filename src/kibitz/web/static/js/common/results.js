// This browser's results.

import { get } from "./api.js";
import { grid, openDialog } from "./dialog.js";
import { capital, html } from "./dom.js";
import { dayName, dealName, gameAddress, rulesName } from "./games.js";

export function clock(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

function totals(results) {
  const share = Math.round((100 * results.won) / (results.played || 1));
  const figures = {
    Played: results.played,
    Won: `${results.won} (${share}%)`,
    "Won unaided": results.won_unaided,
    Streak: `${results.streak}, best ${results.best_streak}`,
    "Best time": results.best_seconds == null ? null : clock(results.best_seconds),
  };
  for (const [scoring, best] of Object.entries(results.best_scores))
    figures[`Best ${scoring}`] = best;
  const pairs = Object.entries(figures)
    .filter(([, figure]) => figure != null)
    .map(([name, figure]) => html("div", {}, html("dt", {}, name), html("dd", {}, figure)));
  const name = rulesName(results.rules);
  return html("section", {}, html("h3", {}, name), html("dl", { class: "figures" }, pairs));
}

function gameRow(game) {
  const name = rulesName(game.rules);
  const isSolitaire = game.kind === "solitaire";
  const opens = isSolitaire && game.status !== "damaged";
  return [
    [
      opens ? html("a", { href: gameAddress(game.id) }, name) : name,
      isSolitaire && html("small", { class: "deal-name" }, dealName(game)),
    ],
    capital(game.status.replace("-", " ")),
    game.moves,
    game.score,
    dayName(game.updated),
  ];
}

export async function openResults() {
  const { results, games } = await get("results");
  const latest = games.length > 0 && [
    html("h3", {}, "Latest games"),
    grid(["Game", "Result", "Moves", "Score", "Day"], games.map(gameRow)),
  ];
  const nothing =
    !results.length && html("p", {}, "No games yet. This browser’s will be counted here.");
  openDialog("Results", nothing, results.map(totals), latest);
}
