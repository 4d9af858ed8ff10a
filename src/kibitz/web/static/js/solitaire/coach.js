// Asking the coach, and the light. Play goes on meanwhile, and a question follows the game.

import { coachWarmed, get, untilAnswered, withCoach } from "../common/api.js";
import { byId, setAttributes } from "../common/dom.js";
import { announce, tell, tellRefusal } from "../common/messages.js";
import { isOn } from "../common/settings.js";
import { point } from "./arrows.js";
import { ask, enqueue, game, onChange, queueEmptied, refresh } from "./session.js";

export const VERDICTS = { winnable: "Winnable", unwinnable: "Lost", unknown: "Unknown" };
/** What the player is waiting for: {route, controller}. */
let question = null;
const requests = new Set();

/** The answer for the position on the table. A move meanwhile has it asked again. */
async function answerFor(route, signal) {
  for (;;) {
    await queueEmptied();
    const [{ turn }, request] = [game, new AbortController()];
    const abort = () => request.abort();
    signal.addEventListener("abort", abort);
    if (signal.aborted) abort();
    requests.add(request);
    try {
      const answer = await ask(route, {}, { signal: request.signal, isForCoach: true });
      await queueEmptied();
      if (game.turn === turn && !signal.aborted) return answer;
    } catch (error) {
      if (error.code === "stale") await enqueue(refresh);
      if (signal.aborted || (game.turn === turn && error.code !== "cancelled")) throw error;
    } finally {
      requests.delete(request);
    }
  }
}

/** The answer; or null if refused, cancelled or asked already. It replaces any other question. */
export async function askCoach(route, waitingText) {
  if (question?.route === route && !question.controller.signal.aborted) return null;
  question?.controller.abort();
  const controller = new AbortController();
  question = { route, controller };
  tell("");
  try {
    return await withCoach(waitingText, controller, (signal) => answerFor(route, signal));
  } catch (error) {
    tellRefusal(error);
    return null;
  } finally {
    if (question?.controller === controller) question = null;
  }
}

let lastVerdict = null;
let looking = null;

function showLight(verdict, label) {
  byId("light").dataset.verdict = verdict;
  byId("light-label").textContent = label;
}

function showVerdict(verdict) {
  if (verdict !== lastVerdict) announce(`The light says: ${VERDICTS[verdict]}`);
  lastVerdict = verdict;
  showLight(verdict, VERDICTS[verdict]);
}

export async function updateLight() {
  const isLit = isOn("light") && Boolean(game);
  setAttributes(byId("light"), { "aria-pressed": String(isLit) });
  if (!isLit) {
    looking?.abort();
    looking = null;
    return showLight("off", "Light");
  }
  showLight("thinking", "Looking");
  if (looking) return;
  const { signal } = (looking = new AbortController());
  try {
    const { verdict } = await untilAnswered(async () => {
      await coachWarmed(signal);
      return answerFor("light", signal);
    });
    showVerdict(verdict);
  } catch (error) {
    if (!signal.aborted) showVerdict("unknown");
    tellRefusal(error);
  } finally {
    if (looking?.signal === signal) looking = null;
  }
}

onChange(({ before }) => {
  // Asking starts the coach warming up. If this fails, the first hint asks again.
  if (!before) get("coach", { isForCoach: true }).catch(() => null);
  if (before?.id !== game.id) question?.controller.abort();
  if (before?.turn !== game.turn) for (const request of requests) request.abort();
  point();
  updateLight();
});
