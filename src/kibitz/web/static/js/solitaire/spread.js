// Spaces the cards of a column to suit the room below it, but never too close to read.

import { clamp, LEAST_STRIP } from "./seating.js";

/** As shares of a card's width, where there is room to spare. */
const FACE_DOWN_SHARE = 0.13;
const FACE_UP_SHARE = 0.3;
/** In pixels. A column with too little room at the least steps makes the felt scroll. */
const LEAST_FACE_DOWN = 3;
const FINGER = 23;

/**
 * How far down each card lies, and how much shows of a covered face. `faces` says which cards are
 * face up, from the deepest. The backs close up first, since they have nothing to tell.
 */
export function spread(faces, card, room) {
  const covered = faces.slice(0, -1);
  const ups = covered.filter(Boolean).length;
  const downs = covered.length - ups;
  const spare = room - card.height;
  const roomy = Math.max(card.width * FACE_UP_SHARE, FINGER);
  const down = clamp(
    LEAST_FACE_DOWN,
    (spare - ups * roomy) / (downs || 1),
    card.width * FACE_DOWN_SHARE,
  );
  const strip = clamp(LEAST_STRIP, (spare - downs * down) / (ups || 1), roomy);
  const tops = [0];
  for (const isUp of covered) tops.push(tops.at(-1) + (isUp ? strip : down));
  return { tops, strip };
}
