// The turn clock. The server keeps the time, and this only shows it.

import { html } from "../common/dom.js";

const TICK_MS = 250;
let endsAt = null;
let ticking = null;

const secondsLeft = () => `${Math.max(0, Math.ceil((endsAt - performance.now()) / 1000))} s`;
export const countdown = () => html("span", { class: "countdown", role: "timer" }, secondsLeft());

function tick() {
  for (const element of document.querySelectorAll(".countdown"))
    element.textContent = secondsLeft();
}

/** Null stops it. */
export function setCountdown(seconds) {
  endsAt = performance.now() + 1000 * seconds;
  clearInterval(ticking);
  if (seconds !== null) ticking = setInterval(tick, TICK_MS);
}
