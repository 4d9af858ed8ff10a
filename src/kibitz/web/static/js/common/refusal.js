// Why something was not done: a code for the page, and words for the player.

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}
