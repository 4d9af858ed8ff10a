// A rules file that the player has chosen.

import { get } from "./api.js";
import { Refusal } from "./refusal.js";

const refusal = (message) => new Refusal({ code: "bad-rules", message });

export async function textOf(file) {
  const most = (await get("about")).limits.rules_bytes;
  if (file.size > most) throw refusal(`${file.name} is over ${most.toLocaleString("en")} bytes`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw refusal(`${file.name} cannot be read as UTF-8 text`);
  }
}
