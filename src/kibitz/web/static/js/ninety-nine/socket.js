// The socket to the room. It comes back by itself, and the token brings back the seat.

import { COACH_TIMEOUT_MS, retryDelay, SLOW_MS, TIMEOUT_MS, WAITING } from "../common/api.js";
import { showPending, tell } from "../common/messages.js";
import { forgetSeat, keepSeat, seatIn } from "../common/storage.js";

export const roomId = location.pathname.split("/")[2];
/** After these, trying again by ourselves would not help, or would fight another tab. */
const FINAL = ["replaced", "no-room", "room-full"];
/** The coach answers these in its own time, and the page shows that wait itself. */
const QUESTIONS = ["hint", "review"];
const listeners = {};
let socket = null;
let failures = 0;
let stopWatching = null;

/** A type of message; or "lost" and "ended", when the socket closes for now or for good. */
export const on = (type, listener) => (listeners[type] ??= []).push(listener);
const emit = (type, message) => listeners[type]?.forEach((listener) => listener(message));

/** A dead connection can look open for minutes, so a silent one is shown, and then replaced. */
function expectAnswer(isQuestion = false) {
  if (stopWatching && isQuestion) return;
  stopWatching?.();
  let endPending = null;
  const showWait = () => (endPending = showPending(WAITING));
  const timers = [
    setTimeout(() => closed(""), isQuestion ? COACH_TIMEOUT_MS : TIMEOUT_MS),
    !isQuestion && setTimeout(showWait, SLOW_MS),
  ];
  stopWatching = () => {
    for (const timer of timers) clearTimeout(timer);
    endPending?.();
    stopWatching = null;
  };
}

export function send(type, details = {}) {
  if (socket?.readyState !== WebSocket.OPEN) {
    tell("That was not sent, as there is no connection", "refusal");
    return false;
  }
  socket.send(JSON.stringify({ type, ...details }));
  expectAnswer(QUESTIONS.includes(type));
  return true;
}

let lastError = null;

function received({ data }) {
  stopWatching?.();
  const message = JSON.parse(data);
  if (message.type === "state") failures = 0;
  if (message.type === "error") lastError = message;
  if (message.type === "seated") keepSeat(roomId, { token: message.token });
  if (message.code === "bad-token" || message.code === "no-room") forgetSeat(roomId);
  emit(message.type, message);
}

function closed(reason) {
  stopWatching?.();
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  if (FINAL.includes(reason)) return void emit("ended", lastError);
  emit("lost");
  setTimeout(connect, retryDelay(failures++));
}

export function connect() {
  if (socket) return;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/rooms/${roomId}/socket`);
  socket.onopen = () => send("hello", { token: seatIn(roomId)?.token });
  socket.onmessage = received;
  socket.onclose = ({ reason }) => closed(reason);
  expectAnswer();
}
