// No tap is lost. Each request is kept until the server has answered it, on whatever connection.

import { SLOW_MS, WAITING } from "../common/api.js";
import { showPending, tell } from "../common/messages.js";
import { expectAnswer, on, transmit } from "./socket.js";

/** The server cannot read the id of these, but only one request is ever on its way. */
const UNREAD = ["malformed", "too-large"];
const waiting = [];
let hasEnded = false;
let slowTimer = null;
let endPending = null;

function stopShowingWait() {
  clearTimeout(slowTimer);
  endPending?.();
  endPending = null;
}

function sendFirst() {
  stopShowingWait();
  if (waiting.length && transmit({ ...waiting[0].message, id: waiting[0].id })) {
    expectAnswer();
    slowTimer = setTimeout(() => (endPending = showPending(WAITING)), SLOW_MS);
  }
}

function answered(wasDone) {
  waiting.shift().resolve(wasDone);
  sendFirst();
}

/** Resolves to whether it was done. A repeat of one that is still waiting is a double tap. */
export function send(type, details = {}) {
  if (hasEnded) {
    tell("This page is not connected to the room", "refusal");
    return Promise.resolve(false);
  }
  const message = { type, ...details };
  const last = waiting.at(-1);
  const isRepeat = type !== "add-bot" && JSON.stringify(last?.message) === JSON.stringify(message);
  if (isRepeat) return last.answer;
  const entry = { message, id: crypto.getRandomValues(new Uint32Array(2)).join("-") };
  entry.answer = new Promise((resolve) => (entry.resolve = resolve));
  if (waiting.push(entry) === 1) sendFirst();
  return entry.answer;
}

on("state", ({ you }) => {
  const [first] = waiting;
  if (first && (you ? you.last_id === first.id : first.message.type === "leave")) answered(true);
});

on("error", ({ id, code }) => {
  if (waiting.length && (id === waiting[0].id || UNREAD.includes(code))) answered(false);
});

on("entered", () => {
  hasEnded = false;
  sendFirst();
});
on("lost", stopShowingWait);
on("ended", () => {
  hasEnded = true;
  stopShowingWait();
  for (const { resolve } of waiting.splice(0)) resolve(false);
});
