import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments, Vector3 } from 'three';
import { byId, make } from './dom.js';
/** @import { Object3D } from 'three' */
/** @import { Rig } from './camera.js' */
/** @import { DebugShape } from './messages.js' */
/** @import { Sprites } from './sprites.js' */

/** By hoverdrive.DebugKind: hits, misses, normals, forces and contacts. */
const COLORS = ['#3dff6e', '#ff4d4d', '#4dd2ff', '#ffe14d', '#ff4dff'].map((color) => new Color(color));
const [RAY_HIT, FORCE, CONTACT] = [0, 3, 4];
const MAX_VERTICES = 12000;
const LABEL_PIXELS = { wide: 270, high: 64 };

/** Rays, forces and contacts over the picture, and telemetry beside each craft. */
export class DebugLayer {
  #positions = new BufferAttribute(new Float32Array(3 * MAX_VERTICES), 3);
  #colors = new BufferAttribute(new Float32Array(3 * MAX_VERTICES), 3);
  #count = 0;
  /** Belongs at the origin, with the camera. */
  lines = Object.assign(new LineSegments(
    new BufferGeometry().setAttribute('position', this.#positions).setAttribute('color', this.#colors),
    new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true, toneMapped: false, fog: false }),
  ), { frustumCulled: false, renderOrder: 3 });

  /**
   * @param {DebugShape[]} shapes
   * @param {Object3D[]} anchors
   * @param {Rig} rig
   * @param {Sprites} sprites
   */
  draw(shapes, anchors, rig, sprites) {
    const labels = [];
    this.#count = 0;
    for (const { kind, body, from, to, text } of shapes) {
      const [start, end] = [from, to].map((point) => new Vector3(...point).applyMatrix4(anchors[body].matrix));
      const color = COLORS[kind];
      if (kind === RAY_HIT || kind === CONTACT) sprites.dust(kind === CONTACT ? start : end, rig.distance / 70, color, 1);
      start.sub(rig.eye);
      end.sub(rig.eye);
      if (text) labels.push({ text, at: start });
      else if (kind === FORCE) this.#arrow(start, end, color);
      else if (color) this.#line(start, end, color);
    }
    this.lines.geometry.setDrawRange(0, this.#count);
    this.lines.visible = this.#positions.needsUpdate = this.#colors.needsUpdate = this.#count > 0;
    showLabels(labels, rig);
  }

  /** @type {(start: Vector3, end: Vector3, color: Color) => void} */
  #arrow(start, end, color) {
    const back = start.clone().sub(end).clampLength(0, 1).multiplyScalar(0.2);
    const barb = back.clone().cross(end).setLength(0.4 * back.length()); // across the line of sight
    this.#line(start, end, color);
    for (const side of [-1, 1]) this.#line(end, end.clone().add(back).addScaledVector(barb, side), color);
  }

  /** @type {(start: Vector3, end: Vector3, color: Color) => void} */
  #line(start, end, { r, g, b }) {
    for (const { x, y, z } of this.#count < MAX_VERTICES ? [start, end] : []) {
      this.#positions.setXYZ(this.#count, x, y, z);
      this.#colors.setXYZ(this.#count++, r, g, b);
    }
  }
}

/**
 * Shows those that are close and that no nearer one would overlap.
 * @param {{text: string, at: Vector3}[]} labels
 * @param {Rig} rig
 */
function showLabels(labels, rig) {
  /** @type {Vector3[]} */
  const taken = [];
  const overlap = (/** @type {Vector3} */ a, /** @type {Vector3} */ b) =>
    Math.abs(a.x - b.x) * innerWidth / 2 < LABEL_PIXELS.wide && Math.abs(a.y - b.y) * innerHeight / 2 < LABEL_PIXELS.high;
  byId('labels').replaceChildren(...labels.sort((a, b) => a.at.length() - b.at.length()).flatMap(({ text, at }) => {
    const label = make('pre', {}, text);
    if (at.length() > 5 * rig.distance || !rig.pin(label, at) || taken.some((other) => overlap(at, other))) return [];
    taken.push(at);
    return [label];
  }));
}
