// The New game dialog.

import { lastChoices, rememberChoices } from "../common/choices.js";
import { choice, field, openDialog } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { tellRefusal } from "../common/messages.js";
import { deal, needsCoach, today } from "./dealing.js";
import { game } from "./session.js";

const RULES = { "aces-out": "Aces Out", "klondike-1": "Draw 1", "klondike-3": "Draw 3" };
const DEALS = { random: "Random", winnable: "Winnable", daily: "Daily", number: "Number" };
const GRADES = { any: "Any", easy: "Easy", medium: "Medium", hard: "Hard" };
const SCORES = { standard: "Standard", vegas: "Vegas", none: "None" };
const IS_KEPT = "The game on the table is kept, under Unfinished games.";

function askedBy(form) {
  const { rules, kind, grade, number, score, passes } = Object.fromEntries(new FormData(form));
  const which = {
    winnable: { winnable: grade },
    daily: { daily: today() },
    number: { deal: number },
  };
  return { rules, score, passes: passes ? Number(passes) : null, ...which[kind] };
}

function buildForm({ rules, grade, score, passes }) {
  const grades = choice("Difficulty", "grade", GRADES, grade ?? "any");
  const number = field("Deal number", {
    name: "number",
    inputmode: "numeric",
    autocomplete: "off",
  });
  const limit = { name: "passes", type: "number", min: 1, max: 1000, value: passes };
  const form = html(
    "form",
    { class: "stack" },
    choice("Game: Aces Out, or Klondike", "rules", RULES, rules),
    choice("Deal", "kind", DEALS, grade ? "winnable" : "random"),
    grades,
    number,
    choice("Score", "score", SCORES, score),
    field("Passes through the stock", limit),
    game?.can_undo && !game.is_won && html("p", { class: "note" }, IS_KEPT),
    html("button", { class: "button primary" }, "Deal"),
  );
  const showFields = () => {
    const { kind, score: scoring, passes: limitBox, number: numberBox } = form.elements;
    grades.hidden = kind.value !== "winnable";
    number.hidden = kind.value !== "number";
    numberBox.required = !number.hidden;
    limitBox.placeholder = scoring.value === "vegas" ? "As Vegas allows" : "No limit";
  };
  showFields();
  form.addEventListener("change", showFields);
  return form;
}

export function openNewGame() {
  const last = lastChoices();
  const settings = game?.settings ?? { ...last, grade: last.winnable };
  const form = buildForm(settings);
  const limitBox = form.elements.passes;
  // A limit that came with Vegas belongs to those rules and that score. The player's own stays.
  let isOwnLimit = settings.score !== "vegas" || settings.passes === last.passes;
  limitBox.addEventListener("input", () => (isOwnLimit = true));
  form.addEventListener("change", () => {
    const { rules, score } = askedBy(form);
    const isSame = rules === settings.rules && score === settings.score;
    if (!isOwnLimit) limitBox.value = isSame ? settings.passes : "";
  });

  const dialog = openDialog("New game", form);
  let isDealing = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isDealing) return;
    isDealing = true;
    const asked = askedBy(form);
    const { rules, score, passes, winnable = null } = asked;
    rememberChoices({ rules, score, winnable, passes: isOwnLimit ? passes : null });
    const controller = new AbortController();
    const cancel = () => controller.abort();
    // The coach may take a while, and the dialog would be in the way of play.
    if (needsCoach(asked)) dialog.close();
    else dialog.addEventListener("close", cancel);
    try {
      await deal(asked, controller);
      dialog.removeEventListener("close", cancel);
      dialog.close();
    } catch (error) {
      tellRefusal(error);
    }
    isDealing = false;
  });
}
