// A chime or a buzz when the table needs you, for those who have turned them on in Settings.

import { isOn } from "../common/settings.js";

const NOTES_HZ = [659, 880];
const NOTE_SECONDS = 0.14;
const BUZZ_MS = [90, 60, 90];
let audio = null;
let hasTapped = false;

function chime() {
  NOTES_HZ.forEach((frequency, at) => {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    note.frequency.value = frequency;
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_SECONDS);
  });
}

export function summon() {
  if (isOn("chime") && audio) chime();
  if (isOn("buzz") && hasTapped) navigator.vibrate?.(BUZZ_MS);
}

/** Browsers let a page sound or vibrate only once it has been touched. */
function touched() {
  hasTapped = true;
  if (isOn("chime")) (audio ??= new AudioContext()).resume();
}
for (const type of ["click", "keyup"]) addEventListener(type, touched);

// Turning one on gives a taste of it.
addEventListener("change", ({ target }) => {
  if (!target.checked || !["chime", "buzz"].includes(target.name)) return;
  touched();
  summon();
});
