// The game as a landscape: it rises as cards turn up and go home, coloured by the verdict.

import { html } from "../common/dom.js";

const LOWEST = 24;

function progress({ position: { piles, cleared } }) {
  const tableaus = Object.values(piles).filter(({ kind }) => kind === "tableau");
  return cleared - tableaus.reduce((hidden, pile) => hidden + pile.face_down, 0);
}

/** One stretch for each run of positions with the same verdict. */
function stretches(moments) {
  const levels = moments.map(progress);
  const least = Math.min(...levels);
  const span = Math.max(4, Math.max(...levels) - least);
  const runs = [];
  moments.forEach(({ verdict }, at) => {
    if (runs.at(-1)?.verdict !== verdict) runs.push({ verdict, heights: [] });
    runs.at(-1).heights.push(LOWEST + ((100 - LOWEST) * (levels[at] - least)) / span);
  });
  return runs.map(({ verdict, heights }) => {
    const x = (at) => `${(100 * at) / heights.length}%`;
    const skyline = heights.map(
      (height, at) => `${x(at)} ${100 - height}%, ${x(at + 1)} ${100 - height}%`,
    );
    const shape = `polygon(0 100%, ${skyline.join(", ")}, 100% 100%)`;
    return html("div", {
      class: "stretch",
      "data-verdict": verdict,
      "--size": heights.length,
      "--shape": shape,
    });
  });
}

/** Returns the element, and a function that moves its cursor. */
export function timeline({ timeline: moments, losing_move: losing }, onSeek) {
  const slider = html("input", {
    type: "range",
    max: moments.length - 1,
    "aria-label": "Position in the game",
    oninput: () => onSeek(slider.valueAsNumber),
  });
  const flag =
    losing &&
    html(
      "div",
      { class: "flag", "--at": losing / moments.length },
      html("span", {}, `Move ${losing} lost it`),
    );
  const cursor = html("div", { class: "cursor" });
  const element = html("div", { class: "timeline" }, stretches(moments), flag, cursor, slider);
  const moveCursor = (at, words) => {
    slider.value = at;
    slider.ariaValueText = words;
    cursor.style.setProperty("--at", (at + 0.5) / moments.length);
  };
  return { element, slider, moveCursor };
}
