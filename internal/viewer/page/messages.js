// What the server sends. The Go types of the same names say what each field means.

/**
 * @typedef {[number, number, number]} Vec
 * @typedef {number[]} Pose A position and then a quaternion.
 * @typedef {(order: {do: string} & Record<string, unknown>) => void} Send
 *
 * @typedef {{surface: string, corners: string, paint?: string}} Sheet
 * @typedef {{kind: string, size?: Vec, center?: Vec, sheets?: Sheet[], children?: {shape: number, pose: Pose}[],
 *   columns?: number, grid?: string, line?: string}} Shape
 * @typedef {{slot: number, model?: number, low: Vec, high: Vec}} Craft
 * @typedef {{name: string, color?: string, surface?: string, shape: number, pose: Pose, slot?: number,
 *   liquid?: boolean, sensor?: boolean, craft?: Craft}} Body
 * @typedef {{pose: Pose, size: Vec, wind: Vec, kick: Vec, lift: number}} Volume
 * @typedef {{carrier: number, size: Vec, offset: Vec}} Zone
 * @typedef {{body: number, at: Vec}[]} Rod Its two ends.
 * @typedef {{control: string, action: string, scale?: number}} Binding
 * @typedef {{title: string, description: string, drivable: boolean, space: boolean, bindings: Binding[],
 *   shapes: Shape[], bodies: Body[], volumes?: Volume[], zones?: Zone[], rods?: Rod[]}} Stage
 *
 * @typedef {{speed: number, altitude: number | null, energy: number | null, mode: string, flags?: string[],
 *   laps?: {count: number, last: number | null, best: number | null}}} Hud
 * @typedef {{body: number, resets: number, thrust: number, boosting: boolean, points?: number[][], legs?: number[][]}} CraftDetail
 * @typedef {{clock: number, on: number, at: Vec, up: Vec, size: number, speed: number, sparks: boolean}} Puff
 * @typedef {{kind: number, body: number, from: Vec, to: Vec, text?: string}} DebugShape
 * @typedef {{paused: boolean, speed: number, seeks: number}} Transport
 * @typedef {{cuts: number, tick: number, time: number, status: string, focus: number, chase: boolean, debug: number,
 *   hud?: Hud, aim?: Vec, crafts?: CraftDetail[], puffs?: Puff[], shapes?: DebugShape[], transport?: Transport}} State
 *
 * @typedef {{key: string, kind: string, value: number, original: number, default: number, min: number, max: number,
 *   unit: string, choices?: string[], doc: string}} Setting
 * @typedef {{craft: string, settings: Setting[], yaml: string, refusal: string, edits: number}} Tuning
 * @typedef {{tick: number, failed: boolean, text: string}} Mark
 * @typedef {{ticks: number, rate: number, expects: number, marks: Mark[]}} Timeline
 * @typedef {{stage?: Stage, timeline?: Timeline, tuning?: Tuning | null, problem?: string}} News
 */

export const POSE_LENGTH = 7;

/** One instant. Its state is parsed only if it is drawn. */
export class Frame {
  /** @type {State | undefined} */
  #state;

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    const [clock, count] = new Float64Array(buffer, 0, 2);
    this.clock = clock;
    this.poses = new Float64Array(buffer, 16, count * POSE_LENGTH);
  }

  /** @returns {State} */
  get state() {
    const { buffer, byteOffset, byteLength } = this.poses;
    return this.#state ??= JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, byteOffset + byteLength)));
  }
}

/** @param {string} base64 */
export function floats(base64 = '') {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}
