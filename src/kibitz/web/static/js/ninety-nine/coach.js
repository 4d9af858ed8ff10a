// Asking the coach. The question shows until it is answered, whatever is played meanwhile.

import { showPending, tell } from "../common/messages.js";
import { on, send } from "./socket.js";

let waiting = null;

/** `question` is "hint" or "review". */
export function askCoach(question) {
  if (waiting) return tell("One question at a time", "refusal");
  if (!send(question)) return;
  tell("");
  waiting = { question, endPending: showPending("The coach is thinking…"), isSent: true };
}

function stopWaiting() {
  waiting?.endPending();
  waiting = null;
}

for (const type of ["hint", "review", "error", "ended"]) on(type, stopWaiting);

// An answer is lost with its connection, so the next one asks again.
on("lost", () => waiting && (waiting.isSent = false));
on("state", () => waiting && (waiting.isSent ||= send(waiting.question)));
