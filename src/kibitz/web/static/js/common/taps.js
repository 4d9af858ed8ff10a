// What counts as one tap, and as two.

/** A finger rolls as it presses. Within this distance it has not moved. */
export const SLIDE_PIXELS = 14;
const DOUBLE_TAP_MS = 350;

/** Whether this event makes a double tap of an earlier one. */
export const isSecondHalf = (first, event) =>
  first !== null &&
  event.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) <= SLIDE_PIXELS;
