// The host's form for house rules. It only gathers keys: the server judges them.

import { post } from "../common/api.js";
import { field, openDialog, toggle } from "../common/dialog.js";
import { button, fill, html, icon } from "../common/dom.js";
import { textOf } from "../common/files.js";
import { tell, tellRefusal } from "../common/messages.js";
import { recall, remember } from "../common/storage.js";
import { send } from "./outbox.js";
import { roomRules } from "./rules.js";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const NUMBERS = { limit: "Limit", hand_size: "Cards each", decks: "Packs" };
const SWITCHES = {
  knockout: ["Knockout", "No tokens: whoever cannot play is out."],
  floor_at_zero: ["Never below 0", "The total stops at 0."],
};
const STEERING = { reverse: "Reverse", skip: "Skip", pick: "Pick" };

/** What is not a number goes to the server as it is, to be refused by name. */
const number = (text) => (/^[+-]?\d+$/.test(text.trim()) ? Number(text) : text);

/** `1 or 11`, `1, 11` or `±10`. */
function amounts(text) {
  const plain = text.replaceAll("−", "-").replace(/±\s*(\d+)/g, "-$1 $1");
  const typed = plain.split(/[\s,/]+|or/i).filter(Boolean);
  return typed.length ? typed.map(number) : [0];
}

function cardRow(label, effect) {
  const isRank = RANKS.includes(label);
  const named = (words) => ({ "aria-label": `${label || "New card"}: ${words}` });
  const card = isRank
    ? html("b", {}, label)
    : html("input", { value: label, placeholder: "AS", required: true, "aria-label": "Card" });
  const verb = html(
    "select",
    named("what it does"),
    html("option", { value: "add" }, "adds"),
    html("option", { value: "set", selected: "set" in effect }, "sets to"),
  );
  const value = String(effect.set ?? effect.add?.join(" or ") ?? 0);
  const amount = html("input", { value, class: "amount", ...named("amount") });
  const boxes = Object.entries(STEERING).map(([key, words]) => {
    const box = { type: "checkbox", "data-key": key, checked: effect[key], ...named(words) };
    return html("label", {}, html("input", box), words);
  });
  const drop = button(icon("close"), () => row.remove(), { class: "tool", ...named("remove") });
  const steering = html("span", { class: "steering" }, boxes, !isRank && drop);
  const row = html("li", {}, card, verb, amount, steering);

  row.read = () => {
    const ticked = [...row.querySelectorAll(":checked[data-key]")];
    const typed = amounts(amount.value);
    const total = { [verb.value]: typed.length > 1 ? typed : typed[0] };
    const steers = Object.fromEntries(ticked.map((box) => [box.dataset.key, true]));
    return [isRank ? label : card.value.trim(), { ...total, ...steers }];
  };
  row.followLimit = (before, after) => {
    if (verb.value === "set" && amount.value === before) amount.value = after;
  };
  return row;
}

function fields(keys) {
  const singles = Object.keys(keys.cards).filter((label) => !RANKS.includes(label));
  const rows = [...RANKS, ...singles].map((label) => cardRow(label, keys.cards[label]));
  const list = html("ol", { class: "effects" }, rows);
  const numbers = Object.entries(NUMBERS).map(([name, label]) =>
    field(label, { name, value: keys[name], inputmode: "numeric", required: true }),
  );
  let limit = String(keys.limit);
  numbers[0].addEventListener("change", ({ target }) => {
    for (const row of list.children) row.followLimit(limit, target.value);
    limit = target.value;
  });
  function addSingle() {
    list.append(cardRow("", {}));
    list.lastChild.firstChild.focus();
  }
  return [
    field("Name of the rules", { name: "title", value: keys.name, maxlength: 40, required: true }),
    html("div", { class: "numbers" }, numbers),
    ...Object.entries(SWITCHES).map(([name, words]) =>
      toggle(...words, { name, checked: keys[name] }),
    ),
    html("h3", {}, "What the cards do"),
    html("p", { class: "note" }, "For a choice, write 1 or 11. Pick chooses who plays next."),
    list,
    button("Give one card its own effect", addSingle),
  ];
}

function keysIn(form, tokens) {
  const { elements } = form;
  const keys = { name: elements.title.value.trim(), tokens };
  for (const name of Object.keys(NUMBERS)) keys[name] = number(elements[name].value);
  for (const name of Object.keys(SWITCHES)) keys[name] = elements[name].checked;
  const rows = [...form.querySelectorAll(".effects li")];
  return { ...keys, cards: Object.fromEntries(rows.map((row) => row.read())) };
}

function openForm(current) {
  const body = html("div", { class: "stack" });
  let tokens = null;
  function show(keys) {
    tokens = keys.tokens;
    fill(body, fields(keys));
  }

  async function use(keys) {
    if (!(await send("configure", { house_rules: keys }))) return;
    dialog.close();
    remember("house-rules", (await roomRules()).keys);
  }

  async function useFile({ target }) {
    const [file] = target.files;
    // Otherwise, choosing the same file once it is mended would be no change.
    target.value = "";
    tell("");
    if (file) await use((await post("rooms/rules", { toml: await textOf(file) })).keys);
  }

  function onsubmit(event) {
    event.preventDefault();
    use(keysIn(event.target, tokens)).catch(tellRefusal);
  }

  const last = recall("house-rules");
  const dialog = openDialog(
    "House rules",
    field("Load a file", { type: "file", onchange: (event) => useFile(event).catch(tellRefusal) }),
    last && button(`Start from your last rules: ${last.name}`, () => show(last)),
    html("form", { id: "house-rules", onsubmit }, body),
    html("button", { class: "button primary", form: "house-rules" }, "Play by these rules"),
  );
  show(current);
}

export const openHouseRules = () =>
  roomRules().then(
    ({ keys, is_built_in: isBuiltIn }) => openForm(isBuiltIn ? { ...keys, name: "house" } : keys),
    tellRefusal,
  );
