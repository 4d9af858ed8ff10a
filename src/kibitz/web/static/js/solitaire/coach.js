// Hints and the light. Play goes on while the coach thinks, and a late answer is dropped.

import { coachReady } from "../common/api.js";
import { byId } from "../common/dom.js";
import { isOn } from "../common/settings.js";
import { announce, sentence, tell, tellRefusal } from "../common/voice.js";
import { point } from "./arrows.js";
import { ask, game, onChange } from "./session.js";

export const VERDICTS = { winnable: "Winnable", unwinnable: "Lost", unknown: "Unknown" };
const underWay = new Set();

/** The coach's answer, or null if it was refused or the game has moved on. */
export async function consult(route) {
  const { turn } = game;
  const question = `${route} ${turn}`;
  if (underWay.has(question)) return null;
  underWay.add(question);
  try {
    await coachReady(tell);
    if (game.turn !== turn) return null;
    const answer = await ask(route);
    return game.turn === turn ? answer : null;
  } catch (error) {
    if (error.code !== "stale") tellRefusal(error);
    return null;
  } finally {
    underWay.delete(question);
  }
}

export async function hint() {
  tell("Thinking…");
  const advice = await consult("hint");
  if (!advice) return;
  point({ step: advice.step, kind: "hint" });
  tell([advice.step?.text, advice.reason].filter(Boolean).map(sentence).join(" "), "advice");
}

let lastVerdict = null;
let isLooking = false;

function showLight(verdict, label) {
  byId("light").dataset.verdict = verdict;
  byId("light-label").textContent = label;
}

export async function updateLight() {
  if (!isOn("light")) return showLight("off", "Light");
  showLight("thinking", "Looking");
  if (isLooking) return undefined;
  const { turn } = game;
  isLooking = true;
  const answer = await consult("light");
  isLooking = false;
  if (!isOn("light") || game.turn !== turn) return updateLight();
  const verdict = answer?.verdict ?? "unknown";
  if (verdict !== lastVerdict) announce(`The light says: ${VERDICTS[verdict]}`);
  lastVerdict = verdict;
  return showLight(verdict, VERDICTS[verdict]);
}

onChange(() => {
  point();
  updateLight();
});
