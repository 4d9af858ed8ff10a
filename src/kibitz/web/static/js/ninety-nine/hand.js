// Your cards, and what each would do.

import { card, cardName } from "../common/cards.js";
import { button, byId, html, refill, setAttributes } from "../common/dom.js";
import { glide, shake } from "../common/motion.js";
import { onShortcut } from "../common/settings.js";
import { tell } from "../common/messages.js";
import { on, send } from "./socket.js";
import { moveName } from "./log.js";

/** A skip can hand the turn straight back, where half of a double click must not play. */
const DOUBLE_CLICK_MS = 600;
const hand = byId("hand");
let state = null;
let playedAt = -Infinity;

// The hand is busy from a play until the server's answer.
for (const type of ["error", "lost"]) on(type, () => (hand.ariaBusy = null));

export const percent = (chance) => `${Math.round(chance * 100)}%`;
const isLegal = (way) => state.you.legal_moves.includes(way.move);
export const placeInHand = (code) =>
  hand.querySelector(`[data-card="${code}"]`)?.getBoundingClientRect();

function play(way, event) {
  const isDouble = event.detail > 1 && event.timeStamp - playedAt < DOUBLE_CLICK_MS;
  if (isDouble || event.repeat || hand.ariaBusy) return;
  playedAt = event.timeStamp;
  if (send("play", { move: way.move, turn: state.turn })) hand.ariaBusy = "true";
}

function press(at, event) {
  const held = state.you.hand[at];
  const legal = held.ways.filter(isLegal);
  if (legal.length > 1) {
    tell(`Count it as ${legal.map((way) => way.amount).join(" or ")}?`, "advice");
    hand.children[at].querySelector(".way").focus();
  } else if (state.you.legal_moves.length) {
    // If it is not legal, the server's refusal says why.
    if (!legal.length) shake(hand.children[at]);
    play(legal[0] ?? held.ways[0], event);
  } else if (event.detail < 2) {
    tell("It is not your turn", "refusal");
  }
}

function outcome(held, way) {
  const word =
    way.amount === null ? (held.reverses && "Reverse") || (held.skips && "Skip") : `+${way.amount}`;
  const label = [
    word && html("span", {}, word),
    html("b", {}, `${word ? "" : "→ "}${way.total}`.replace("-", "−")),
  ];
  const attributes = {
    class: way.total > state.table.limit ? "way over" : "way",
    "data-move": way.move,
  };
  if (way.amount === null) return html("span", { ...attributes, "aria-hidden": true }, label);
  const name = `${cardName(held.card)} as ${way.amount}, making ${way.total}`;
  return button(label, (event) => play(way, event), {
    ...attributes,
    "aria-label": name,
    "aria-disabled": !isLegal(way),
  });
}

function heldElement(held, at) {
  const totals = held.ways.map((way) => way.total).join(" or ");
  const face = setAttributes(card(held.card, "button"), {
    "aria-label": `${cardName(held.card)}: ${held.effect}, making ${totals}`,
    "aria-disabled": !held.ways.some(isLegal),
    "aria-keyshortcuts": at + 1,
    title: held.effect,
    onclick: (event) => press(at, event),
  });
  return html(
    "div",
    { class: "held" },
    face,
    html(
      "div",
      { class: "ways" },
      held.ways.map((way) => outcome(held, way)),
    ),
  );
}

export function showHand(next) {
  if (next.turn !== state?.turn) hand.ariaBusy = null;
  state = next;
  const cards = state.you?.hand ?? [];
  const before = new Map(cards.map((held) => [held.card, placeInHand(held.card)]));
  hand.hidden = !cards.length;
  hand.classList.toggle("on-turn", Boolean(state.you?.legal_moves.length));
  refill(hand, [state.you, state.turn], () => cards.map(heldElement));
  const deck = byId("deck").getBoundingClientRect();
  for (const element of hand.querySelectorAll(".card")) {
    glide(element, before.get(element.dataset.card) ?? deck, { duration: 420 });
  }
}

on("hint", ({ turn, reason, chances }) => {
  if (turn !== state.turn) return tell("The hint came after your play, so it is not shown");
  for (const element of hand.querySelectorAll(".risk")) element.remove();
  const spoken = chances.map(({ move, loss }, at) => {
    const way = hand.querySelector(`[data-move="${move}"]`);
    way.append(html("small", { class: "risk" }, percent(loss), html("span", {}, " risk")));
    way.classList.toggle("best", at === 0);
    return `${moveName(move)} ${percent(loss)}`;
  });
  const risks = `Chance of losing the round: ${spoken.join(", ")}.`;
  tell(`Play the ${moveName(chances[0].move)}: ${reason}`, "advice", risks);
});

onShortcut((key, event) => {
  if (state?.table && state.you?.hand[Number(key) - 1]) press(Number(key) - 1, event);
});

hand.addEventListener("keydown", (event) => {
  const buttons = [...hand.querySelectorAll("button")];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
});
