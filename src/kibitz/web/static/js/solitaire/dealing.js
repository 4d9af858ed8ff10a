// Starting a game: from the dialog, from a link, or by resuming.

import { coachReady, get, post } from "../common/api.js";
import { choice, confirm, field, ONLY_HERE, openDialog, shareBox } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { RULE_NAMES } from "../common/results.js";
import { announce, sentence, tell, tellRefusal } from "../common/voice.js";
import { adopt, game, inTurn } from "./session.js";

const RULES = { "aces-out": "Aces Out", "klondike-1": "Draw 1", "klondike-3": "Draw 3" };
const DEALS = { random: "Random", winnable: "Winnable", daily: "Daily", number: "Number" };
const GRADES = { any: "Any", easy: "Easy", medium: "Medium", hard: "Hard" };
const SCORES = { standard: "Standard", vegas: "Vegas", none: "None" };
const GIVES_UP = "The game on the table will count as given up.";

const today = () =>
  new Date(Date.now() - new Date().getTimezoneOffset() * 60e3).toISOString().slice(0, 10);
const isUnderWay = (some) => some?.can_undo && !some.is_won;

async function deal(asked, onWait = tell) {
  if (asked.winnable || asked.daily) {
    await coachReady(onWait);
    onWait("Finding a deal that can be won…");
  }
  adopt(await post("solitaire", asked), { dealing: true });
  announce(`New game of ${RULE_NAMES[game.settings.rules]}, deal ${game.settings.deal}`);
}

export function dealAnother() {
  const { rules, passes, score, grade } = game.settings;
  inTurn(() => deal({ rules, passes, score, winnable: grade }));
}

function askedBy(form) {
  const { rules, kind, grade, number, score, passes } = Object.fromEntries(new FormData(form));
  const which = {
    winnable: { winnable: grade },
    daily: { daily: today() },
    number: { deal: number },
  };
  return { rules, score, passes: passes ? Number(passes) : null, ...which[kind] };
}

export function openNewGame() {
  const { rules, grade, score, passes } = game.settings;
  const grades = choice("Difficulty", "grade", GRADES, grade ?? "any");
  const number = field("Deal number", {
    name: "number",
    inputmode: "numeric",
    autocomplete: "off",
  });
  const note = html("p", { class: "note", role: "status" }, isUnderWay(game) && GIVES_UP);
  const say = (text) => (note.textContent = sentence(text));
  const limit = { name: "passes", type: "number", min: 1, max: 1000, placeholder: "No limit" };
  const form = html(
    "form",
    { class: "stack" },
    choice("Game: Aces Out, or Klondike", "rules", RULES, rules),
    choice("Deal", "kind", DEALS, grade ? "winnable" : "random"),
    grades,
    number,
    choice("Score", "score", SCORES, score),
    field("Passes through the stock", { ...limit, value: score === "vegas" ? null : passes }),
    note,
    html("button", { class: "button primary" }, "Deal"),
  );
  const showFields = () => {
    grades.hidden = form.elements.kind.value !== "winnable";
    number.hidden = form.elements.kind.value !== "number";
  };
  showFields();
  form.addEventListener("change", showFields);
  const dialog = openDialog("New game", form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    inTurn(async () => {
      try {
        if (dialog.open) await deal(askedBy(form), say);
        dialog.close();
      } catch (error) {
        say(error.message);
      }
    });
  });
}

function askedByLink(query) {
  const asked = {};
  for (const key of ["rules", "deal", "score", "winnable"])
    if (query.has(key)) asked[key] = query.get(key);
  if (query.has("passes")) asked.passes = Number(query.get("passes"));
  if (query.has("daily")) asked.daily = query.get("daily") || today();
  return asked;
}

/** Opens what the address asks for, unless that is the game on the table already. */
export async function begin() {
  const query = new URLSearchParams(location.search);
  const asked = askedByLink(query);
  let fault = null;
  const saved = await get("solitaire").catch((error) => void (fault = error));
  const held = saved && { ...saved.settings, winnable: saved.settings.grade };
  const isSame = held && Object.entries(asked).every(([key, value]) => held[key] === value);
  if (saved) adopt(saved);
  try {
    if (query.has("game")) adopt(await post("solitaire/open", { id: Number(query.get("game")) }));
    else if (!isSame || (saved.is_won && query.size)) {
      const keeps =
        isUnderWay(saved) &&
        !(await confirm("Start a new game?", GIVES_UP, "New game", "Keep playing"));
      if (!keeps) await deal(asked);
    }
  } catch (error) {
    fault = error;
    if (!game) await deal({});
  }
  if (fault) tellRefusal(fault);
  history.replaceState(null, "", location.pathname);
}

export async function openShare() {
  const { rules, deal: number, passes, score } = game.settings;
  const query = new URLSearchParams({ rules, deal: number, score, ...(passes && { passes }) });
  const about = await get("about");
  openDialog(
    `Deal ${number}`,
    html("p", {}, "Whoever opens this link gets the same cards, in a game of their own."),
    shareBox("Link to this deal", `${about.address}/solitaire?${query}`),
    !about.is_shared && html("p", { class: "note" }, ONLY_HERE),
  );
}
