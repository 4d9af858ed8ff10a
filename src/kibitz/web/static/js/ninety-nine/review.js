// The coach's review.

import { chip } from "../common/cards.js";
import { grid, openDialog } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { cardOf, choiceIn } from "./moves.js";

const chance = ({ move, words }) =>
  html("span", { class: "chance" }, chip(cardOf(move)), choiceIn(move), ` ${words}`);

export function openReview({ summary, plays }) {
  const mistakes = plays.filter((play) => play.is_mistake);
  const row = (play) => [
    `${play.round}${play.lost_round ? ", lost" : ""}`,
    play.total,
    html("span", { class: "chips" }, play.hand.map(chip)),
    chance(play.played),
    chance(play.best),
  ];
  const listing = mistakes.length > 0 && [
    html(
      "p",
      { class: "note" },
      "Each figure is the chance of losing the round, from what you could see.",
    ),
    grid(["Round", "Total", "You held", "Played", "Better"], mistakes.map(row)),
  ];
  openDialog("Your plays", html("p", {}, summary), listing);
}
