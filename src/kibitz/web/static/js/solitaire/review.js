// The review: step through the game, see the move that lost it, and play on from anywhere.

import { button, byId, fill, html, icon, primaryButton, setEnabled } from "../common/dom.js";
import { announce, sentence, tell } from "../common/messages.js";
import { point } from "./arrows.js";
import { board, show } from "./board.js";
import { pick } from "./choosing.js";
import { askCoach, VERDICTS } from "./coach.js";
import { rewind } from "./moves.js";
import { enqueue, game, onChange, showGame } from "./session.js";
import { showStructures } from "./structures.js";
import { timeline } from "./timeline.js";

const panel = byId("review-panel");
const HEADLINES = {
  won: "A win, from first card to last",
  "still-winnable": "This game can still be won",
  "never-winnable": "This deal could never be won",
  undecided: "The coach could not decide",
};
const BLAMES = { mistake: "A mistake", "bad-luck": "Bad luck" };

function setOpen(isOpen) {
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !isOpen;
  board.classList.toggle("reviewing", isOpen);
  document.body.classList.toggle("in-review", isOpen);
  if (hadFocus && !isOpen) byId("review").focus();
}

onChange(() => setOpen(false));
export const closeReview = () => enqueue(() => !panel.hidden && showGame(game));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !panel.hidden && !event.target.closest("dialog")) closeReview();
});

export async function openReview() {
  const review = await askCoach("review", "The coach is going through your game…");
  if (!review) return;
  tell("");
  pick(null);
  setOpen(true);
  new ReviewPanel(review).begin();
}

const tool = (name, label, onclick) =>
  button(icon(name), onclick, { class: "tool", "aria-label": label });
const line = (kind, label, text) =>
  html("p", { class: kind }, html("b", {}, label), " ", sentence(text));

class ReviewPanel {
  constructor(review) {
    this.review = review;
    this.last = review.timeline.length - 1;
    /** The position from which the losing move was made. */
    this.fatal = review.losing_move ? review.losing_move - 1 : null;
    this.timeline = timeline(review, (at) => this.seek(at));
    this.caption = html("div", { class: "caption" });
    this.back = tool("back", "Previous position", () => this.step(-1));
    this.forward = tool("forward", "Next position", () => this.step(1));
  }

  begin() {
    const { outcome, losing_move: losing, blame, summary } = this.review;
    const headline = losing ? `Move ${losing} lost the game` : HEADLINES[outcome];
    const badge = blame && html("span", { class: "badge" }, BLAMES[blame]);
    const heading = html("h2", { id: "review-title" }, headline);
    const close = tool("close", "Close the review", closeReview);
    const controls = [
      this.back,
      this.forward,
      losing && button("Losing move", () => this.seek(this.fatal)),
      primaryButton("Play on from here", () => this.playOn()),
    ];
    fill(
      panel,
      html("div", { class: "heading" }, heading, badge, close),
      html("p", { class: "summary" }, this.remarks()),
      this.timeline.element,
      this.legend(),
      this.caption,
      html("div", { class: "row" }, controls),
    );
    this.seek(this.fatal ?? this.last);
    announce(summary);
    this.timeline.slider.focus();
  }

  /** What neither the headline nor the caption says. */
  remarks() {
    const { outcome, summary, better, grounds } = this.review;
    if (better) return grounds;
    return outcome === "still-winnable" ? "" : summary;
  }

  legend() {
    const seen = new Set(this.review.timeline.map((moment) => moment.verdict));
    const keys = [...seen].map((verdict) =>
      html("span", { "data-verdict": verdict }, VERDICTS[verdict]),
    );
    const ends = (text) => html("small", {}, text);
    return html("div", { class: "legend" }, ends("The deal"), keys, ends(`Move ${this.last}`));
  }

  step(by) {
    this.seek(Math.max(0, Math.min(this.last, this.at + by)));
    announce(this.timeline.slider.ariaValueText);
  }

  seek(at) {
    this.at = at;
    const { position, verdict, played } = this.review.timeline[at];
    const better = at === this.fatal ? this.review.better : null;
    show(position);
    showStructures(position);
    point(
      { step: played, kind: at === this.fatal ? "played" : "next" },
      { step: better, kind: "better" },
    );
    const where = at ? `After move ${at}` : "The deal";
    const lines = better
      ? [line("played", "You played:", played.text), line("better", "Better:", better.text)]
      : [line("", `${where}:`, VERDICTS[verdict]), played && line("", "You played:", played.text)];
    fill(this.caption, lines);
    const said = [...this.caption.children].map((each) => each.textContent).join(" ");
    this.timeline.moveCursor(at, better ? `${where}. ${said}` : said);
    setEnabled(this.back, at > 0);
    setEnabled(this.forward, at < this.last);
  }

  playOn() {
    const better = this.at === this.fatal && this.review.better;
    enqueue(async () => {
      await rewind(this.at);
      if (!better) return;
      point({ step: better, kind: "better" });
      tell(`Try this instead: ${better.text}`, "advice");
    });
  }
}
