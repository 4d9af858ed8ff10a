// A key for each card of the pack, a suit to a row. It is one stop for Tab, and arrows move in it.

import { cardName, rankLetter, suitIcon, SUITS } from "../common/cards.js";
import { button, html, setEnabled } from "../common/dom.js";

const RANKS = 13;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS, ArrowDown: RANKS };
const CODES = Object.keys(SUITS).flatMap((suit) =>
  Array.from({ length: RANKS }, (_, at) => `${at + 1}${suit}`),
);

export class Pad {
  /** `onPress(code, isOffered, event)` hears of a dull key too, so that it can say why not. */
  constructor(label, onPress) {
    this.offered = new Set();
    this.keys = CODES.map((code, at) => {
      const face = [rankLetter(parseInt(code)), suitIcon(code.at(-1))];
      return button(face, (event) => onPress(code, this.offered.has(code), event), {
        class: `suit-${code.at(-1)}`,
        "aria-label": cardName(code),
        tabindex: at ? -1 : 0,
      });
    });
    const onkeydown = (event) => this.step(event);
    const attributes = { class: "pad", role: "group", "aria-label": label, onkeydown };
    this.element = html("div", attributes, this.keys);
  }

  offer(codes = CODES) {
    this.offered = new Set(codes);
    this.keys.forEach((key, at) => setEnabled(key, this.offered.has(CODES[at])));
    return this;
  }

  step(event) {
    const next = this.keys[this.keys.indexOf(event.target) + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    for (const key of this.keys) key.tabIndex = key === next ? 0 : -1;
    next.focus();
  }
}
