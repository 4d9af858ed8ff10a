// The stock cards that the player has seen, in the order of a pass.

import { chip } from "../common/cards.js";
import { byId, html, refill, setAttributes } from "../common/dom.js";

function shownCard(code, comesUp) {
  const shown = chip(code);
  if (comesUp) return shown;
  shown.classList.add("passed-over");
  const title = "Drawing alone will not bring this card up";
  return setAttributes(shown, { title, "aria-label": `${shown.ariaLabel}, passed over` });
}

export function showSeenStock({ seen_stock: seen }) {
  byId("seen-stock").hidden = !seen;
  if (!seen) return;
  refill(byId("seen-stock"), seen, () => {
    const cards = seen.cards.map((code, at) => shownCard(code, seen.come_up.includes(at)));
    const [waste, stock] = [cards.slice(0, seen.in_waste), cards.slice(seen.in_waste)];
    const words = (text) => html("small", {}, text);
    if (seen.unseen) stock.push(words(`${seen.unseen} not yet seen`));
    // A name wraps together with its first card.
    const part = (name, [first, ...rest]) =>
      first ? [html("span", { class: "glance" }, html("b", {}, name), first), ...rest] : [];
    const parts = [...part("Waste", waste), ...part("Stock", stock)];
    return parts.length ? parts : words("The stock and the waste are empty");
  });
}
