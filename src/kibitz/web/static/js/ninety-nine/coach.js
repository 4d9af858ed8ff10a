// Asking the coach. The question shows until it is answered, whatever is played meanwhile.

import { showPending, tell } from "../common/messages.js";
import { on, transmit } from "./socket.js";

let waiting = null;

/** `question` is "hint" or "review". */
export function askCoach(question) {
  if (waiting) return tell("One question at a time", "refusal");
  tell("");
  waiting = { question, endPending: showPending("The coach is thinking…") };
  transmit({ type: question });
}

function stopWaiting() {
  waiting?.endPending();
  waiting = null;
}

for (const type of ["hint", "review", "ended"]) on(type, stopWaiting);
on("error", ({ id, code }) => id || code === "too-slow" || stopWaiting());

// An answer is lost with its connection, so the next one asks again.
on("entered", () => waiting && transmit({ type: waiting.question }));
