// What this browser remembers. If storage is off or full, it lasts as long as the page.

const fallback = new Map();

export function recall(key, otherwise = null) {
  if (fallback.has(key)) return fallback.get(key) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(`kibitz.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`kibitz.${key}`, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

const ROOMS_KEPT = 30;

/** The rooms in which this browser has a seat, the latest first: {id, token, title, at}. */
export const seats = () => recall("seats", []);
export const seatIn = (id) => seats().find((seat) => seat.id === id);
export const forgetSeat = (id) =>
  remember(
    "seats",
    seats().filter((seat) => seat.id !== id),
  );

export function keepSeat(id, details) {
  const seat = { ...seatIn(id), ...details, id, at: Date.now() };
  remember("seats", [seat, ...seats().filter((other) => other.id !== id)].slice(0, ROOMS_KEPT));
}
