import { POSE_LENGTH } from './messages.js';
/** @import { Frame, Stage, State } from './messages.js' */

/** @typedef {{clock: number, poses: Float64Array, state: State}} Instant */

const KEPT_FRAMES = 48;
/** The most that the picture's clock runs fast or slow while it finds its delay. */
const SLEW = 0.02;
/** How fast the worst lateness is forgotten, in seconds a second. */
const FORGET = 0.01;
const MAX_JITTER = 0.08;

/**
 * Plays frames a little late and blends between them, so that motion is even whatever
 * the refresh rate and however they arrive. Camera and bodies are blended alike, in
 * doubles, so they stay together at any speed and any distance from the origin.
 */
export class Playout {
  /** @type {Frame[]} */
  #frames = [];
  #transit = Infinity; // the least that a frame's arrival has been after its clock
  #jitter = 0;
  #gap = 0.01;
  #lag = NaN;
  #drawnAt = 0;
  #poses = new Float64Array(0);

  /** @param {Pick<Stage, 'bodies'>} stage */
  constructor(stage) {
    this.bodies = stage.bodies;
  }

  /**
   * @param {Frame} frame
   * @param {number} now s
   */
  add(frame, now) {
    const gap = Math.min(frame.clock - (this.#frames.at(-1)?.clock ?? frame.clock), 0.25);
    const transit = now - frame.clock;
    this.#gap += (gap - this.#gap) * 0.05;
    this.#transit = Math.min(this.#transit + gap * FORGET / 10, transit);
    this.#jitter = Math.min(Math.max(this.#jitter - gap * FORGET, transit - this.#transit), MAX_JITTER);
    if (this.#frames.push(frame) > KEPT_FRAMES) this.#frames.shift();
  }

  /**
   * @param {number} now s
   * @returns {Instant | undefined} Its poses are overwritten by the next call.
   */
  at(now) {
    const frames = this.#frames;
    if (frames.length === 0) return undefined;
    const error = this.#transit + this.#jitter + 1.5 * this.#gap - this.#lag;
    const slew = SLEW * (now - this.#drawnAt);
    this.#lag = Math.abs(error) < 0.25 ? this.#lag + Math.min(Math.max(error, -slew), slew) : this.#transit + 2.5 * this.#gap;
    this.#drawnAt = now;

    const clock = now - this.#lag;
    const index = frames.findIndex((frame) => frame.clock > clock);
    const to = frames.at(index) ?? frames[0];
    const from = index > 0 ? frames[index - 1] : to;
    if (from === to || from.state.cuts !== to.state.cuts || from.state.transport?.seeks !== to.state.transport?.seeks) {
      return { clock, poses: to.poses, state: to.state };
    }
    return { clock, poses: this.#blend(from, to, (clock - from.clock) / (to.clock - from.clock)), state: to.state };
  }

  /**
   * @param {Frame} from
   * @param {Frame} to
   * @param {number} part
   */
  #blend(from, to, part) {
    if (this.#poses.length !== to.poses.length) this.#poses = new Float64Array(to.poses.length);
    for (let at = 0; at < to.poses.length; at += POSE_LENGTH) blendPose(this.#poses, from.poses, to.poses, at, part);
    for (const { body, resets } of to.state.crafts ?? []) {
      if (!from.state.crafts?.some((old) => old.body === body && old.resets !== resets)) continue;
      const { slot = 0, craft } = this.bodies[body];
      for (const jumped of [slot, craft?.slot ?? slot, body === to.state.focus ? 0 : slot]) {
        blendPose(this.#poses, from.poses, to.poses, jumped * POSE_LENGTH, 1);
      }
    }
    return this.#poses;
  }
}

/**
 * @param {Float64Array} into
 * @param {Float64Array} from
 * @param {Float64Array} to
 * @param {number} at
 * @param {number} part
 */
function blendPose(into, from, to, at, part) {
  let agreement = 0;
  for (let i = at + 3; i < at + POSE_LENGTH; i++) agreement += from[i] * to[i];
  for (let i = at; i < at + POSE_LENGTH; i++) {
    const start = i >= at + 3 && agreement < 0 ? -from[i] : from[i];
    into[i] = start + (to[i] - start) * part;
  }
  const length = Math.hypot(into[at + 3], into[at + 4], into[at + 5], into[at + 6]);
  for (let i = at + 3; i < at + POSE_LENGTH; i++) into[i] /= length;
}
