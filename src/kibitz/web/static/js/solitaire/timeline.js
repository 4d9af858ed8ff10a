// The chance of winning across a game. Under it, a band says what was true with every card known.

import { html, svg } from "../common/dom.js";
import { VERDICTS } from "./coach.js";

export const signOf = ({ lost_game: lostGame, blame }) =>
  html(
    "span",
    { class: "mark", "data-blame": blame, "aria-hidden": true },
    lostGame ? "×" : blame === "mistake" ? "?" : "~",
  );

function curve(moments) {
  const heights = moments.map(({ chance }) => (100 - chance * 100).toFixed(1));
  const points = heights.map((height, at) => `${at + 0.5} ${height}`);
  const line = `M0 ${heights[0]}L${points.join("L")}H${moments.length}`;
  const frame = { viewBox: `0 0 ${moments.length} 100`, preserveAspectRatio: "none" };
  return svg(
    "svg",
    { class: "chances", "aria-hidden": true, ...frame },
    svg("path", { class: "area", d: `${line}V100H0z` }),
    svg("path", { class: "evens", d: `M0 50H${moments.length}` }),
    svg("path", { class: "curve", d: line }),
  );
}

/** One stretch for each run of positions with the same verdict. */
function band(moments) {
  const runs = [];
  for (const { verdict } of moments) {
    if (runs.at(-1)?.verdict !== verdict) runs.push({ verdict, size: 0 });
    runs.at(-1).size++;
  }
  const stretches = runs.map(({ verdict, size }) =>
    html("div", { class: "stretch", "data-verdict": verdict, "--size": size }),
  );
  return html("div", { class: "band" }, stretches);
}

/** Returns the element, and a function that moves its cursor. */
export function timeline({ timeline: moments, remarks }, onSeek) {
  const across = (at) => (at + 0.5) / moments.length;
  const slider = html("input", {
    type: "range",
    max: moments.length - 1,
    "aria-label": "Position in the game",
    oninput: () => onSeek(slider.valueAsNumber),
  });
  const marks = [...remarks]
    .sort((a, b) => a.lost_game - b.lost_game)
    .map((remark) => {
      const at = remark.number - 1;
      const place = { "--at": across(at), "--chance": moments[at].chance };
      return html("div", { class: "pin", ...place }, signOf(remark));
    });
  const cursor = html("div", { class: "cursor" });
  const plot = html("div", { class: "plot" }, curve(moments), marks);
  const element = html("div", { class: "timeline" }, plot, band(moments), cursor, slider);
  const moveCursor = (at, words) => {
    slider.value = at;
    slider.ariaValueText = words;
    cursor.style.setProperty("--at", across(at));
  };
  return { element, slider, moveCursor };
}

export function legend({ timeline: moments }) {
  const verdicts = new Set(moments.map((moment) => moment.verdict));
  const keys = [...verdicts].map((verdict) =>
    html("span", { "data-verdict": verdict }, VERDICTS[verdict]),
  );
  return html(
    "div",
    { class: "legend" },
    html("span", { class: "by-sight" }, "Your chance, by the cards seen"),
    html("div", {}, "With hindsight:", keys),
  );
}
