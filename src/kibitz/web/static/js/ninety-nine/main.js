// The room's page: the lobby or the match, whichever the server last sent.

import { get, untilAnswered } from "../common/api.js";
import { setUpPage } from "../common/bar.js";
import { celebrate } from "../common/celebration.js";
import { openDialog } from "../common/dialog.js";
import {
  button,
  byId,
  count,
  fill,
  html,
  keepingFocus,
  primaryButton,
  refill,
  setEnabled,
} from "../common/dom.js";
import { keepSeat } from "../common/storage.js";
import { bindSwitch, onShortcut } from "../common/settings.js";
import { sentence, showPending, tell, tellRefusal } from "../common/messages.js";
import { askCoach } from "./coach.js";
import { openHelp, openReview, openSeats, showSeats, standInButton } from "./dialogs.js";
import { placeInHand, showHand } from "./hand.js";
import { connect, on, roomId, send } from "./socket.js";
import { invitation, showLobby } from "./lobby.js";
import { showRing } from "./ring.js";
import { sayChanges, sayPosition, showLog } from "./log.js";
import { cardOf, showTable } from "./table.js";

let about = null;
let state = null;
let endReconnecting = null;

const actions = {
  hint: () => askCoach("hint"),
  review: () => askCoach("review"),
  people: () => openSeats(state),
  invite: () => openDialog("Invite friends", invitation(about)),
};
const help = () => about && openHelp(about.effects[state?.settings.rules ?? "classic"]);
setUpPage(help);
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
bindSwitch("structures");
onShortcut((key) => {
  const action = {
    h: actions.hint,
    v: actions.review,
    s: () => sayPosition(state),
    "?": help,
  }[key];
  if (state?.table) action?.();
});

function showNotice(words, ...buttons) {
  const notice = byId("notice");
  const shown = buttons.filter(Boolean);
  notice.hidden = !words;
  refill(notice, [words, shown.map((each) => each.textContent)], () => [
    html("p", {}, words),
    shown.length > 0 && html("div", { class: "row" }, shown),
  ]);
}

/** What the table is waiting for, and what this viewer can do about it. */
function whatNext() {
  const { table, you, seats } = state;
  if (!table) return [];
  const own = seats.find((seat) => seat.name === you?.name);
  const review = you && button("Review", actions.review);
  const again = you?.is_host &&
    state.may_restart && [
      primaryButton("Rematch", () => send("start")),
      button("Change the table", () => send("lobby")),
    ];
  if (table.winner) {
    const waiting = again ? "" : ` Waiting for ${seats[0].name} to deal again.`;
    return [sentence(table.ending.at(-1)) + waiting, ...(again || []), review];
  }
  if (own && !own.tokens) return ["You are out of the match.", ...(again || []), review];
  if (own?.has_stand_in) return ["A bot is playing for you.", standInButton(state, own)];
  const next = seats.find((seat) => seat.name === table.ring[0]);
  if (table.loser || next.is_present || next.has_stand_in) return [];
  return [`${next.name} is away.`, standInButton(state, next)];
}

function prompt({ table, you }) {
  if (table.loser) return sentence(table.ending[0]);
  return you?.legal_moves.length ? "Your turn" : `${table.ring[0]} to play`;
}

function showMatch(before) {
  const { table, you, settings } = state;
  const isNewPlay = before?.turn === state.turn - 1 && table.plays_made > 0;
  const from = isNewPlay ? placeInHand(cardOf(table.plays.at(-1).move)) : null;
  byId("prompt").textContent = prompt(state);
  byId("prompt").classList.toggle("yours", Boolean(you?.legal_moves.length));
  showHand(state);
  showTable(state, isNewPlay, from);
  showLog(state);
  showRing(state);
  showSeats(state);
  byId("hint").hidden = !you || !settings.hints;
  byId("review").hidden = !you || !(settings.hints || table.winner);
  setEnabled(byId("hint"), Boolean(you?.legal_moves.length));
}

function showWinner(before) {
  const winner = state.table?.winner;
  byId("celebration").hidden = !winner;
  if (!winner) fill(byId("celebration"));
  else if (before?.turn !== state.turn) {
    celebrate(byId("celebration"), winner === state.you?.name ? "You win!" : `${winner} wins`);
  }
}

function showHeading() {
  const { table, you, seats, spectators } = state;
  const facts = [
    table ? `Round ${table.round}` : "Lobby",
    you ? spectators > 0 && count(spectators, "spectator") : "You are watching",
    !state.is_saved && "Not being saved",
  ];
  byId("subtitle").textContent = facts.filter(Boolean).join(" · ");
  document.title = `${you?.legal_moves.length ? "Your turn · " : ""}Ninety-Nine · kibitz`;
  const others = seats.map((seat) => seat.name).filter((name) => name !== you?.name);
  const title = others.length ? `Ninety-Nine with ${others.join(", ")}` : "your Ninety-Nine room";
  if (you) keepSeat(roomId, { title: table?.winner ? null : title });
}

function showState(before) {
  byId("lobby").hidden = Boolean(state.table);
  for (const id of ["match", "toolbar", "log-panel", "structure-panel"])
    byId(id).hidden = !state.table;
  if (state.table) showMatch(before);
  else showLobby(state, about);
  showHeading();
  showWinner(before);
  showNotice(...whatNext());
}

/** Not a notice's button, which an Enter meant for a card would press. */
function focusFallback() {
  if (!state.table) return byId("lobby");
  if (!byId("notice").hidden) return byId("notice");
  return byId("hand").querySelector(".card") ?? byId("match");
}
for (const id of ["lobby", "notice", "match"]) byId(id).tabIndex = -1;

function stopReconnecting() {
  endReconnecting?.();
  endReconnecting = null;
}

on("state", (next) => {
  const before = state;
  state = next;
  const hasMovedOn = before?.turn !== state.turn || before.you?.name !== state.you?.name;
  if (endReconnecting || hasMovedOn) tell("");
  stopReconnecting();
  keepingFocus(() => showState(before), focusFallback);
  sayChanges(before, state);
  if (state.table && !before?.table && document.activeElement === document.body) {
    byId("hand").querySelector(".card")?.focus({ focusVisible: false });
  }
});

on("error", ({ message }) => tell(message, "refusal"));
on("review", openReview);
on("lost", () => (endReconnecting ??= showPending("The connection is lost. Reconnecting…")));
on("ended", ({ code, message }) => {
  const home = html("a", { class: "button", href: "/" }, "Front page");
  stopReconnecting();
  tell("");
  byId("subtitle").textContent = "Not connected";
  showNotice(sentence(message), code === "replaced" && primaryButton("Play here", connect), home);
});

untilAnswered(() => get("about"))
  .then((answer) => {
    about = answer;
    connect();
  })
  .catch(tellRefusal);
