// The socket to the room. It comes back by itself, and the token brings back the seat.

import { forgetSeat, keepSeat, seatIn } from "../common/memory.js";

export const roomId = location.pathname.split("/")[2];
/** After these, trying again by ourselves would not help, or would fight another tab. */
const FINAL = ["replaced", "no-room", "room-full"];
const LONGEST_WAIT_MS = 3000;
const listeners = {};
let socket = null;
let failures = 0;

/** A type of message; or "lost" and "ended", when the socket closes for now or for good. */
export const on = (type, listener) => (listeners[type] ??= []).push(listener);
const emit = (type, message) => listeners[type]?.forEach((listener) => listener(message));

export function send(type, details = {}) {
  const isOpen = socket.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify({ type, ...details }));
  return isOpen;
}

export function connect() {
  let lastError = null;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/rooms/${roomId}/socket`);
  socket.onopen = () => send("hello", { token: seatIn(roomId)?.token });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "state") failures = 0;
    if (message.type === "error") lastError = message;
    if (message.type === "seated") keepSeat(roomId, { token: message.token });
    if (message.code === "bad-token" || message.code === "no-room") forgetSeat(roomId);
    emit(message.type, message);
  };
  socket.onclose = ({ reason }) => {
    if (FINAL.includes(reason)) return emit("ended", lastError);
    emit("lost");
    return setTimeout(connect, Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++));
  };
}
