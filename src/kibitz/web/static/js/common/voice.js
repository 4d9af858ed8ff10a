// What the page says: to everyone in the message line, and to screen readers alone.

import { Refusal } from "./api.js";
import { byId, capital, html } from "./dom.js";

const LINES_KEPT = 6;
const spoken = html("div", { id: "announcements", class: "unseen", role: "log" });
document.body.append(spoken);

export const sentence = (text) => capital(text) + (/[.!?…]$/.test(text) || !text ? "" : ".");

export function announce(text) {
  spoken.append(html("p", {}, sentence(text)));
  while (spoken.childElementCount > LINES_KEPT) spoken.firstChild.remove();
}

/** `tone` is "refusal", "advice" or nothing. */
export function tell(text, tone = "") {
  const line = byId("message");
  line.textContent = sentence(text);
  line.dataset.tone = tone;
}

export function tellRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  tell(error.message, "refusal");
}
