// This browser's results.

import { get } from "./api.js";
import { grid, openDialog } from "./dialog.js";
import { capital, html } from "./dom.js";

export const RULE_NAMES = {
  "aces-out": "Aces Out",
  "klondike-1": "Klondike, draw 1",
  "klondike-3": "Klondike, draw 3",
  classic: "Ninety-Nine",
  "plain-nine": "Ninety-Nine, plain nine",
};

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
  const name = RULE_NAMES[results.rules] ?? results.rules;
  return html("section", {}, html("h3", {}, name), html("dl", { class: "figures" }, pairs));
}

function gameRow(game) {
  const name = RULE_NAMES[game.rules] ?? game.rules;
  const opens = game.kind === "solitaire" && game.status !== "damaged";
  return [
    opens ? html("a", { href: `/solitaire?game=${game.id}` }, name) : name,
    capital(game.status.replace("-", " ")),
    game.moves,
    new Date(game.updated).toLocaleDateString(undefined, { month: "short", day: "numeric" }),
  ];
}

export async function openResults() {
  const { results, games } = await get("results");
  const latest = games.length > 0 && [
    html("h3", {}, "Latest games"),
    grid(["Game", "Result", "Moves", "Day"], games.map(gameRow)),
  ];
  const nothing =
    !results.length && html("p", {}, "No games yet. This browser’s will be counted here.");
  openDialog("Results", nothing, results.map(totals), latest);
}
