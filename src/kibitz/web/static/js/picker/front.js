// Solitaire on the front page: the game that was played last, the daily deal, and every game.

import { get, untilAnswered } from "../common/api.js";
import { byId, capital, count, fill, html } from "../common/dom.js";
import { tellRefusal } from "../common/messages.js";
import { gamesOnOffer, rulesOf } from "./catalogue.js";
import { lastChoices, lastPlayed } from "./choices.js";
import { dealAddress } from "./links.js";
import { likeness, picker, tile } from "./picker.js";
import { openRulesFile } from "./rules-file.js";

/** The choices that are not the game's usual ones. */
function choicesLine({ entry }, { score, passes, winnable }) {
  const notes = [
    winnable && (winnable === "any" ? "Winnable" : `Winnable, ${winnable}`),
    score !== entry.score && (score === "none" ? "No score" : `${capital(score)} score`),
    passes && count(passes, "pass", "passes"),
  ].filter(Boolean);
  return notes.length ? html("small", { class: "choices" }, notes.join(" · ")) : "";
}

/** It deals with the choices last made for its game in New game, and says which. */
function dealLink(game, results) {
  const choices = lastChoices(game);
  const href = dealAddress({ rules: rulesOf(game), ...choices });
  const link = html("a", { href }, likeness(game, results));
  link.lastChild.append(choicesLine(game, choices));
  return link;
}

function dailyLink(game) {
  const choices = { ...lastChoices(game), winnable: null };
  return html(
    "a",
    { class: "daily", href: dealAddress({ rules: rulesOf(game), ...choices, daily: "" }) },
    html("b", {}, "Daily deal"),
    html("small", {}, `${game.entry.title}: the same winnable deal for everyone today`),
    choicesLine(game, choices),
  );
}

function showLastPlayed(games, results) {
  const last = lastPlayed(games);
  fill(byId("last-played"), tile(last, dealLink(last, results)), dailyLink(last));
}

export async function offerSolitaire() {
  const [games, { results }] = await untilAnswered(() =>
    Promise.all([gamesOnOffer(), get("results")]),
  );
  const onRemoved = async () => showLastPlayed(await gamesOnOffer(), results);
  showLastPlayed(games, results);
  fill(
    byId("picker"),
    picker(games, (game) => dealLink(game, results), onRemoved),
  );
}

async function showLoaded() {
  await offerSolitaire();
  byId("picker").querySelector(".tile-face").focus();
}

byId("load-rules").addEventListener("click", () =>
  openRulesFile(() => showLoaded().catch(tellRefusal)),
);
