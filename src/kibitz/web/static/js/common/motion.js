// Movement. The page is always in its final state first, so an animation can be cut at any time.

import { isStill } from "./settings.js";

export const EASE = "cubic-bezier(.22, .8, .26, 1)";

export function animate(element, frames, options = {}) {
  if (isStill()) return null;
  return element.animate(frames, { duration: 280, easing: EASE, fill: "backwards", ...options });
}

/** Brings an element to where it is now, from the rectangle where it was. */
export function glide(element, from, { to = element.getBoundingClientRect(), ...options } = {}) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  if (Math.abs(x) + Math.abs(y) < 1) return;
  const zIndex = Math.abs(x) > to.width * 0.6 ? 30 : "auto";
  animate(element, { translate: [`${x}px ${y}px`, "0 0"], zIndex: [zIndex, zIndex] }, options);
}

export const turnOver = (element, options) => animate(element, { scale: ["0 1", "1 1"] }, options);

export const shake = (element) =>
  animate(element, { rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, { easing: "linear" });
