// Before a match: the invitation, the seats and the rules.

import { choice, field, ONLY_HERE, shareBox, toggle } from "../common/dialog.js";
import { button, byId, fill, html, icon, primaryButton, refill } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";
import { roomId, send } from "./socket.js";
import { BOT_LEVELS, seatRow } from "./people.js";

const RULES = { classic: "Classic", "plain-nine": "Plain nine" };
const PACES = { slow: "Slow", normal: "Normal", fast: "Fast", instant: "Instant" };
const TOKENS = Object.fromEntries(Array.from({ length: 9 }, (_, at) => [at + 1, at + 1]));

export function invitation(about) {
  const box = shareBox("Link to this room", `${about.address}/room/${roomId}`);
  const words = about.is_shared
    ? "Anyone with the link can watch, or take a seat before the deal."
    : ONLY_HERE;
  const picture = { src: `/api/rooms/${roomId}/qr.svg`, alt: "The link as a QR code", class: "qr" };
  const text = html("div", { class: "stack" }, box, html("p", { class: "note" }, words));
  return html("div", { class: "invitation" }, text, about.is_shared && html("img", picture));
}

export function paceChoice(pace) {
  const control = choice("Pace of the bots", "pace", PACES, pace);
  control.addEventListener("change", (event) => send("configure", { pace: event.target.value }));
  return control;
}

function joinForm() {
  const name = {
    name: "player",
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
    value: recall("name"),
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = event.target.elements.player.value.trim();
    remember("name", typed);
    send("sit", { name: typed });
  };
  const sit = html("button", { class: "button primary" }, "Take a seat");
  return html("form", { class: "join", onsubmit }, field("Your name", name), sit);
}

function rulesForm() {
  const form = html(
    "form",
    { class: "stack" },
    choice("Rules: under Classic, a 9 skips a player", "rules", RULES),
    choice("Tokens each", "tokens", TOKENS),
    choice("Pace of the bots", "pace", PACES),
    toggle("Hints", "Players may ask the coach during the match.", { name: "hints" }),
  );
  form.addEventListener("change", ({ target: { name, value, checked } }) =>
    send("configure", { [name]: { tokens: Number(value), hints: checked }[name] ?? value }),
  );
  return form;
}

let parts = null;

/** Built once, so that a change in the room never wipes out a name as it is typed. */
function build(about) {
  const addBot = ([bot, level]) =>
    button(`+ ${level}`, () => send("add-bot", { bot }), {
      title: about.bots[bot],
      "aria-label": `Add a bot: ${level}`,
    });
  parts = {
    join: joinForm(),
    seats: html("ol", { class: "roll" }),
    bots: html(
      "fieldset",
      {},
      html("legend", {}, "Add a bot"),
      html("div", { class: "row" }, Object.entries(BOT_LEVELS).map(addBot)),
    ),
    rules: rulesForm(),
    start: primaryButton("Deal", () => send("start")),
    waiting: html("p", { class: "note" }),
  };
  const panel = (title, ...content) =>
    html("section", { class: "panel stack" }, html("h2", {}, title), content);
  fill(
    byId("lobby"),
    panel("Invite friends", invitation(about)),
    panel("At the table", parts.join, parts.seats, parts.bots),
    panel("The match", parts.rules, parts.start, parts.waiting),
  );
}

export function showLobby(state, about) {
  if (!parts) build(about);
  const { seats, you, settings } = state;
  const isHost = Boolean(you?.is_host);
  const remove = (seat, at) => {
    const isOwn = seat.name === you?.name;
    const label = isOwn ? "Leave your seat" : `Remove ${seat.name}`;
    const attributes = { class: "tool", "aria-label": label, title: label };
    return (
      at > 0 &&
      (isHost || isOwn) &&
      button(icon("close"), () => send("remove", { seat: seat.name }), attributes)
    );
  };
  refill(parts.seats, [seats, you], () =>
    seats.map((seat, at) => seatRow(state, at, remove(seat, at))),
  );
  parts.join.hidden = Boolean(you);
  parts.bots.hidden = parts.start.hidden = !isHost;
  parts.waiting.hidden = isHost;
  fill(parts.waiting, "Waiting for ", html("bdi", {}, seats[0].name), " to deal.");
  for (const input of parts.rules.querySelectorAll("input")) {
    input.checked =
      input.name === "hints" ? settings.hints : String(settings[input.name]) === input.value;
    input.disabled = !isHost;
  }
}
