// The player's preferences. Each is a class on the root element, for the style sheets.

import { openDialog, toggle } from "./dialog.js";
import { byId, setAttributes } from "./dom.js";
import { recall, remember } from "./storage.js";

const SETTINGS = {
  sendHome: ["Send safe cards home", "In solitaire, a card goes home once nothing needs it."],
  "left-handed": ["Left-handed layout", "Puts solitaire’s stock on the left."],
  "four-colours": ["Four-colour suits", "Black and blue against red and orange."],
  chime: ["Sound on your turn", "In Ninety-Nine, a short chime."],
  buzz: ["Vibrate on your turn", "In Ninety-Nine, on phones that let a page do so."],
  "card-codes": ["Cards as numbers and letters", "The queen of diamonds reads 12D."],
  still: ["No animation", "Your device’s reduced-motion setting is honoured too."],
  "no-shortcuts": ["No letter and number keys", "Arrows, Tab and Enter still work."],
};
const root = document.documentElement.classList;

export const isOn = (name) => root.contains(name);
export const isStill = () => isOn("still") || matchMedia("(prefers-reduced-motion)").matches;

export function turn(name, on) {
  root.toggle(name, on);
  remember(name, on);
}

/** Makes the toolbar button with this id a switch for the setting of the same name. */
export function bindSwitch(name, onChange = () => {}) {
  const set = (on) => {
    turn(name, on);
    setAttributes(byId(name), { "aria-pressed": String(on) });
  };
  set(recall(name, false));
  byId(name).addEventListener("click", () => {
    if (byId(name).matches("[aria-disabled=true]")) return;
    set(!isOn(name));
    onChange();
  });
}

/** Calls `onKey` for plain keys, pressed outside any dialog or text box. */
export function onShortcut(onKey) {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("dialog, select, input:not([type=range])");
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!isTyping && !isChord && !isOn("no-shortcuts")) onKey(event.key.toLowerCase(), event);
  });
}

export function openSettings() {
  const switches = Object.entries(SETTINGS).map(([name, [label, note]]) =>
    toggle(label, note, {
      checked: isOn(name),
      onchange: (event) => turn(name, event.target.checked),
      name,
    }),
  );
  openDialog("Settings", ...switches);
}

for (const name of Object.keys(SETTINGS)) root.toggle(name, recall(name, false));
