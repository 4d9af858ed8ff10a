// The keyboard. The table is one tab stop, and the arrows move about within it.

import { byId } from "../common/dom.js";
import { onShortcut } from "../common/settings.js";
import {
  board,
  controlsOf,
  FOUNDATIONS,
  pileOf,
  placeOf,
  STOCK,
  TABLEAUS,
  topOf,
  WASTE,
} from "./board.js";
import { draw, picked, pressFoundations, pressPile, putDown } from "./choosing.js";
import { finish } from "./moves.js";
import { enqueueInput, game, onChange } from "./session.js";

const BUTTONS = {
  u: "undo",
  y: "redo",
  h: "hint",
  n: "new",
  v: "review",
  "?": "help",
};
const PILES = { w: WASTE, ...TABLEAUS };
let stop = null;

function makeTabStop(element) {
  if (stop) stop.tabIndex = -1;
  stop = element;
  stop.tabIndex = 0;
}

board.addEventListener("focusin", (event) => makeTabStop(event.target));

onChange(({ focusedPlace }) => {
  const isUsable = stop?.isConnected && !stop.inert;
  if (focusedPlace) topOf(focusedPlace).focus({ preventScroll: true });
  else if (!isUsable) makeTabStop(topOf(STOCK));
});

// A dialog gives the focus back to where it was, but that card may have gone with its deal.
document.addEventListener("dialogclosed", () => {
  if (game && document.activeElement === document.body) stop.focus({ preventScroll: true });
});

const left = (place) => pileOf(place).getBoundingClientRect().left;
const rows = () => [[STOCK, WASTE, ...FOUNDATIONS].sort((a, b) => left(a) - left(b)), TABLEAUS];

function neighbour(element, key) {
  const place = placeOf(element);
  const [row, otherRow] = TABLEAUS.includes(place) ? rows().reverse() : rows();
  const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (sideways) return topOf(row.at((row.indexOf(place) + sideways) % row.length));
  const controls = controlsOf(place);
  const within = controls[controls.indexOf(element) + (key === "ArrowUp" ? -1 : 1)];
  if (within && !picked) return within;
  const distance = (other) => Math.abs(left(other) - left(place));
  return topOf([...otherRow].sort((a, b) => distance(a) - distance(b))[0]);
}

board.addEventListener("keydown", (event) => {
  if (event.key === "Escape") putDown();
  if (board.matches(".reviewing")) return;
  if (!event.key.startsWith("Arrow") || event.altKey) return;
  event.preventDefault();
  enqueueInput(
    () => placeOf(document.activeElement) && neighbour(document.activeElement, event.key).focus(),
  );
});

onShortcut((key, event) => {
  if (board.matches(".reviewing")) return;
  if (key === "escape") enqueueInput(putDown);
  else if (key === "d") enqueueInput(draw);
  else if (key === "f") enqueueInput(pressFoundations);
  else if (key === "a") enqueueInput(finish);
  else if (Object.hasOwn(PILES, key)) enqueueInput(() => pressPile(PILES[key]));
  else if (Object.hasOwn(BUTTONS, key)) {
    event.preventDefault();
    byId(BUTTONS[key]).click();
  }
});

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.target.closest("dialog")) return;
  if (board.matches(".reviewing")) return;
  if (event.key.toLowerCase() === "z") byId(event.shiftKey ? "redo" : "undo").click();
});
