// The frames that the server has trained ahead of the screen, and when each one is due.

const FRAME = 1000 / 60;
const SPARE = 200; // milliseconds of frames, for when the server is busy with someone's page
const MOST_STEPS = 10_000; // in a frame; past that, as many as there is time for
const MOST_MISSED = 60; // frames; the rest of a longer wait, as in a hidden tab, is not made up

/**
 * @typedef {object} FrameRequest
 * @property {number} frames
 * @property {number} frames_per_second
 * @property {number | null} steps_per_frame
 * @property {number} missed
 */

/** @template {{ is_last?: boolean, span?: number }} [F=Frame] */
export class FrameQueue {
  /** Steps a second. */
  speed = 60;
  /** @type {F[]} */
  frames = [];
  #roundTrip = 20;
  #serverPace = 0;
  #due = 0;
  /** Frames that were due but had not arrived. A busy server adds their steps to later frames. */
  #missed = 0;

  /** Where the server cannot make every frame, should each hold more steps instead? Its `span`
   * does that in a crowd, but not for networks so large that they are slow by themselves. */
  keepsSpeed = false;

  get #interval() {
    return Math.max(FRAME, 1000 / this.speed);
  }

  start() {
    [this.#due, this.#missed] = [performance.now(), 0];
  }

  /** What to ask for next, if it is time to ask.
   * @param {number} most @param {import("./transport.js").Transport} transport
   * @returns {FrameRequest | null} */
  nextRequest(most, transport) {
    const inFlight = Math.ceil((1.5 * this.#roundTrip) / this.#interval);
    const reserve = Math.min(inFlight + Math.ceil(SPARE / this.#interval), most);
    const held = this.frames.reduce((sum, { span = 1 }) => sum + span, 0);
    if (held > reserve || this.frames.at(-1)?.is_last) return null;
    const rate = this.keepsSpeed ? 1000 / Math.max(FRAME, this.#serverPace) : 60;
    const steps = Math.max(1, Math.round(this.speed / rate));
    return {
      // Through the fragment, each request costs a run of the page's script.
      frames: transport.kind === "fragment" ? most : Math.min(inFlight + 8, most / 2),
      frames_per_second: Math.min(this.speed, 60),
      steps_per_frame: steps <= MOST_STEPS ? steps : null,
      missed: Math.floor(this.#missed),
    };
  }

  /** @param {F[]} frames @param {FrameRequest} request @param {number} milliseconds */
  add(frames, request, milliseconds) {
    this.frames.push(...frames);
    this.#missed = Math.max(this.#missed - Math.min(request.missed, frames.length), 0);
    this.#roundTrip += 0.3 * (milliseconds - this.#roundTrip);
    // A server that ran out of time sets the pace: even frames look better than bursts.
    const fellShort = frames.length < request.frames && !frames.at(-1)?.is_last;
    this.#serverPace = fellShort ? milliseconds / frames.length : 0;
  }

  /** @param {number} now */
  take(now) {
    // Screen refreshes jitter, so a frame may be a little early.
    if (!this.frames.length || now < this.#due - FRAME / 4) return undefined;
    const usual = this.#interval * (this.frames[0].span ?? 1);
    const lasts = Math.max(usual, this.#serverPace);
    const late = Math.max(now - FRAME - this.#due, 0);
    const lost = late + (this.keepsSpeed ? 0 : lasts - usual);
    this.#missed = Math.min(this.#missed + lost / this.#interval, MOST_MISSED);
    this.#due += late + lasts;
    return this.frames.shift();
  }

  /** The clock runs on, so that at a slow speed a click does not bring the next step sooner. */
  clear() {
    this.frames = [];
    this.#due = Math.min(this.#due, performance.now() + this.#interval);
  }
}
