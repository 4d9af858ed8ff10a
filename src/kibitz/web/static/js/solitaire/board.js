// Draws a position. Cards keep their elements from one position to the next, and glide between.

import { card, cardName, SUITS, suitIcon } from "../common/cards.js";
import { byId, count, html, icon, setAttributes } from "../common/dom.js";
import { glide, turnOver } from "../common/motion.js";
import { spread } from "./spread.js";

export const STOCK = "s";
export const WASTE = "w";
export const FOUNDATIONS = Object.keys(SUITS).map((suit) => `f${suit}`);
export const TABLEAUS = Array.from({ length: 7 }, (_, at) => `t${at}`);
export const board = byId("board");

/** Deeper cards are not drawn. A few are, since those above may still be gliding in. */
const BURIED_UNDER = 3;
const CLEAR_BELOW_PIXELS = 6;
const felt = board.parentElement;
const piles = new Map();
/** By card code, or for a face-down card by its pile and depth. */
let elements = new Map();
let shown = { position: null, draw: 1 };

export function pileName(place) {
  if (TABLEAUS.includes(place)) return place.toUpperCase();
  return { s: "stock", w: "waste" }[place] ?? `${SUITS[place[1]]} foundation`;
}

export const pileOf = (place) => piles.get(place);
export const placeOf = (element) => element.closest(".pile")?.dataset.place;
export const slotOf = (place) => pileOf(place).querySelector(".slot");

/** What can be pressed in a pile, from its deepest card to its top. Never empty. */
export const controlsOf = (place) => [...pileOf(place).querySelectorAll("button:not([inert])")];
export const topOf = (place) => controlsOf(place).at(-1);

/** The cards that a step would lift. */
export const liftedBy = (step) => controlsOf(step.source).slice(-step.cards);

for (const place of [STOCK, WASTE, ...FOUNDATIONS, ...TABLEAUS]) {
  const isTableau = TABLEAUS.includes(place);
  const emblem = FOUNDATIONS.includes(place)
    ? suitIcon(place[1])
    : place === STOCK && icon("restart");
  const slot = html("button", { type: "button", class: "slot", tabindex: -1 }, emblem);
  const pile = html("div", { class: isTableau ? "pile tableau" : "pile", role: "group" }, slot);
  piles.set(place, setAttributes(pile, { "data-place": place, "data-label": pileName(place) }));
  board.append(pile);
}
board.style.setProperty("--columns", TABLEAUS.length);
new ResizeObserver(fitColumns).observe(felt);

/** `dealing` brings every card from the stock. */
export function show(position, draw, { dealing = false } = {}) {
  const before = dealing ? new Map() : measure();
  const earlier = shown.position;
  shown = { position, draw };
  const kept = new Map();
  for (const [place, pile] of Object.entries(position.piles)) lay(place, pile, kept);
  for (const [key, element] of elements) if (!kept.has(key)) element.remove();
  elements = kept;
  fitColumns();
  rest();
  if (dealing) deal();
  else if (earlier) move(before, earlier);
}

/** Sends dropped cards back to their places. */
export const settle = () => show(shown.position, shown.draw);

const measure = () =>
  new Map([...elements].map(([key, element]) => [key, element.getBoundingClientRect()]));

/** Ends every glide and drop. The next glide starts from wherever the card had got to. */
function rest() {
  for (const element of board.querySelectorAll(".lifted:not(.held)")) {
    element.style.translate = "";
    element.classList.remove("lifted");
  }
  for (const animation of board.getAnimations({ subtree: true })) {
    if (animation.id !== "turn") animation.cancel();
  }
}

function lay(place, { face_down: down, face_up: up }, kept) {
  const pile = pileOf(place);
  const isTableau = TABLEAUS.includes(place);
  const codes = [...Array(down).fill(null), ...up];
  const fanned = place === WASTE ? Math.min(shown.draw, up.length) : 1;
  codes.forEach((code, at) => {
    const key = code ?? `${place}:${at}`;
    const element = elements.get(key) ?? card(code, code ? "button" : "div");
    const above = codes.length - 1 - at;
    kept.set(key, element);
    if (pile.children[at + 1] !== element) pile.children[at].after(element);
    element.toggleAttribute("inert", !code || (!isTableau && above > 0));
    element.classList.toggle("buried", !isTableau && above >= fanned + BURIED_UNDER);
    element.classList.toggle("fanned", above > 0 && above < fanned);
    element.style.top = "";
    element.style.left =
      place === WASTE
        ? `calc((var(--fan-start) - ${Math.min(above, fanned - 1)}) * var(--fan))`
        : "";
    if (code && !element.hasAttribute("tabindex")) element.tabIndex = -1;
  });
  setAttributes(pile, { "--fanned": fanned, "aria-label": describe(place, down, up) });
  setAttributes(slotOf(place), { inert: up.length > 0, "aria-label": slotName(place, down) });
  if (place === STOCK) setAttributes(slotOf(place), { "data-count": down || null });
}

/** Measures every column before it changes any, so that the page is laid out only once. */
function fitColumns() {
  const columns = [...board.querySelectorAll(".tableau")].map((pile) => ({
    pile,
    size: pile.querySelector(".slot").getBoundingClientRect(),
    room: felt.clientHeight - pile.offsetTop - CLEAR_BELOW_PIXELS,
  }));
  for (const { pile, size, room } of columns) {
    const cards = [...pile.querySelectorAll(".card")];
    const faces = cards.map((element) => !element.matches(".back"));
    const { tops, strip } = spread(faces, size, room);
    cards.forEach((element, at) => (element.style.top = `${tops[at]}px`));
    pile.style.minHeight = `${tops.at(-1) + size.height}px`;
    pile.style.setProperty("--covered-share", strip / size.width);
  }
  felt.classList.toggle("scrolls", felt.scrollHeight > felt.clientHeight);
}

function describe(place, down, up) {
  if (place === STOCK) return "stock";
  const cards = down ? `${down} face down, ${up.length} face up` : count(up.length, "card");
  const under = place === WASTE ? up.slice(-shown.draw, -1).reverse().map(cardName) : [];
  return `${pileName(place)}, ${cards}${under.length ? `; next, ${under.join(" and ")}` : ""}`;
}

function slotName(place, down) {
  if (place !== STOCK) return `${pileName(place)}, empty`;
  const name = down ? `Draw from the stock, ${count(down, "card")}` : "Recycle the waste";
  return [name, shown.position.passes].filter(Boolean).join(", ");
}

function move(before, earlier) {
  const after = measure();
  const drawn = earlier.piles[STOCK].face_down - shown.position.piles[STOCK].face_down;
  const [stock, waste] = [STOCK, WASTE].map((place) => slotOf(place).getBoundingClientRect());
  for (const [key, element] of elements) {
    if (element.classList.contains("held")) continue;
    const place = placeOf(element);
    const arrival = drawn > 0 && place === WASTE ? stock : drawn < 0 && place === STOCK && waste;
    const from = before.get(key) ?? arrival;
    if (from) glide(element, from, { to: after.get(key) });
    if (!before.has(key)) turnOver(element, { id: "turn" });
  }
}

function deal() {
  const stock = slotOf(STOCK).getBoundingClientRect();
  TABLEAUS.forEach((place, column) => {
    pileOf(place)
      .querySelectorAll(".card")
      .forEach((element, row) =>
        glide(element, stock, { delay: row * 90 + column * 25, duration: 380 }),
      );
  });
}
