// The win: the whole pack fans out into a wheel.

import { card, SUITS } from "./cards.js";
import { fill, html } from "./dom.js";
import { animate } from "./motion.js";

const PACK = Object.keys(SUITS).flatMap((suit) =>
  Array.from({ length: 13 }, (_, rank) => `${rank + 1}${suit}`),
);

export function celebrate(stage, title) {
  const cards = PACK.map((code) => card(code));
  const wheel = html("div", { class: "wheel", "aria-hidden": true }, cards);
  fill(stage, wheel, html("h2", {}, title));
  cards.forEach((element, at) => {
    const angle = (at * 360) / PACK.length;
    element.style.setProperty("--angle", `${angle}deg`);
    const start = { transform: `rotate(${angle - 200}deg) translateY(0) scale(0)`, offset: 0 };
    animate(element, [start], { duration: 1100, delay: at * 28 });
  });
  animate(wheel, { rotate: ["-200deg", "0deg"] }, { duration: 5000 });
  animate(stage.lastChild, { scale: [0, 1.15, 1] }, { duration: 700, delay: 500 });
}
