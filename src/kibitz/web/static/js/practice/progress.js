// How a player is getting on: mistakes a game from week to week, and the drills that are due.

import { count, html } from "../common/dom.js";
import { dayName } from "../common/games.js";

/** `game` is the one to go back into, from a drill of its own. */
export const drillAddress = (drill, game) => `/drills?drill=${drill}${game ? `&game=${game}` : ""}`;

export const drillsLink = ({ kept, due }) =>
  kept > 0 &&
  html(
    "a",
    { class: "button drills", href: "/drills" },
    html("b", {}, "Drills"),
    due ? `: ${count(due, "mistake")} to put right` : ": none is due",
  );

function bars(rows) {
  const most = Math.max(1, ...rows.map(({ size }) => size));
  const items = rows.map(({ label, size, figure }) =>
    html("li", { "--share": size / most }, html("span", {}, label), " ", html("b", {}, figure)),
  );
  return html("ul", { class: "bars" }, items);
}

export function mistakesOverTime({ weeks, commonest, recent_games: games }) {
  const byWeek = weeks.map(({ week, reviewed, mistakes_a_game: size }) => ({
    label: `Week of ${dayName(week)}, ${count(reviewed, "game")}`,
    size,
    figure: size.toFixed(1),
  }));
  const kinds = Object.entries(commonest).map(([label, size]) => ({ label, size, figure: size }));
  return html(
    "div",
    { class: "progress" },
    html("h3", {}, "Mistakes a game, by week"),
    bars(byWeek),
    kinds.length > 0 && [
      html("h3", {}, `The commonest, in ${count(games, "reviewed game")}`),
      bars(kinds),
    ],
  );
}
