// The server's HTTP routes.

import { sleep } from "./dom.js";

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok) return answer;
  const offline = {
    code: "offline",
    message: "the server cannot be reached; try again in a moment",
  };
  throw new Refusal(answer?.code ? answer : offline);
}

export const get = (path) => request(path);

export const post = (path, body) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/** Returns once the solitaire coach can answer. `onWait` is called if that is not at once. */
export async function coachReady(onWait) {
  for (let asked = 0; ; asked++) {
    const { state } = await get("coach");
    if (state !== "warming" && asked > 1) onWait("");
    if (state === "ready") return;
    if (state === "missing") {
      throw new Refusal({ code: "coach-missing", message: "this server runs without the coach" });
    }
    if (asked === 1)
      onWait("The coach is warming up. The first time ever, that can take a minute.");
    await sleep(400);
  }
}
