// A small picture of a game, drawn from the piles of a deal.

import { svg } from "../common/dom.js";

const [WIDTH, HEIGHT] = [10, 14];
/** From one column to the next, and from one overlapping row to the next. */
const [ACROSS, DOWN] = [11.5, 7];
/** What shows of a card under another. */
const [BACK_STRIP, FACE_STRIP] = [2.4, 4.4];
const MARGIN = 4;

const outline = (kind, x, y) =>
  svg("rect", { class: kind, x, y, width: WIDTH, height: HEIGHT, rx: 1.4 });

/** A card with no code is face down. */
function smallCard(code, x, y, isTop) {
  if (!code) return [outline("mini-down", x, y)];
  const suit = code.at(-1);
  const [middle, scale] = isTop ? [HEIGHT / 2, 0.34] : [FACE_STRIP / 2, 0.16];
  const transform = `translate(${x + WIDTH / 2} ${y + middle}) scale(${scale})`;
  return [
    outline("mini-up", x, y),
    svg("use", { href: `#suit-${suit}`, class: `suit-${suit}`, transform }),
  ];
}

function topOnly({ face_down: hidden, face_up: shown }, x) {
  return hidden || shown.length
    ? smallCard(shown.at(-1), x, 0, true)
    : [outline("mini-space", x, 0)];
}

/** Its shapes, and how far down they reach. */
function fannedDown(pile, x, top) {
  const codes = [...Array(pile.face_down).fill(null), ...pile.face_up];
  const shapes = codes.length ? [] : [outline("mini-space", x, top)];
  let y = top;
  codes.forEach((code, at) => {
    const isTop = at === codes.length - 1;
    shapes.push(...smallCard(code, x, y, isTop && !pile.is_covered));
    if (!isTop) y += code ? FACE_STRIP : BACK_STRIP;
  });
  return { shapes, bottom: y + HEIGHT };
}

export function picture(position) {
  const piles = Object.values(position.piles);
  const tableaus = piles.filter(({ kind }) => kind === "tableau").sort((a, b) => a.row - b.row);
  const homes = piles.filter(({ kind }) => kind === "foundation");
  const others = piles.filter((pile) => !tableaus.includes(pile) && !homes.includes(pile));
  const spread = Math.max(...tableaus.map(({ column }) => column)) + 1;
  const columns = Math.max(spread, homes.length + others.length);
  const top = homes.length + others.length ? HEIGHT + MARGIN : 0;
  const fans = tableaus.map((pile) =>
    fannedDown(pile, (pile.column + (columns - spread) / 2) * ACROSS, top + pile.row * DOWN),
  );
  const size = [(columns - 1) * ACROSS + WIDTH, Math.max(...fans.map(({ bottom }) => bottom))];
  const viewBox = [-MARGIN, -MARGIN, ...size.map((length) => length + 2 * MARGIN)].join(" ");
  return svg(
    "svg",
    { class: "miniature", viewBox, "aria-hidden": true },
    homes.flatMap((pile, at) => topOnly(pile, at * ACROSS)),
    others.flatMap((pile, at) => topOnly(pile, (columns - 1 - at) * ACROSS)),
    fans.flatMap(({ shapes }) => shapes),
  );
}
