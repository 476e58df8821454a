// The craft that stands in for a plain box, modelled in the default hull's 2 x 0.6 x 4 m.
import { CatmullRomCurve3, CylinderGeometry, Vector3 } from 'three';
import { lattice, merge } from './geometry.js';
/** @import { BufferGeometry } from 'three' */

export const RACER_SIZE = new Vector3(2, 0.6, 4);
/** Where the exhaust leaves. */
export const RACER_NOZZLES = [-1, 1].map((side) => new Vector3(0.68 * side, 0, 2));

const AROUND = 24;

/**
 * Skins a smooth body along z.
 * @param {number[][]} sections each z, half width, half height, and the middle's x and y
 * @param {[number, number]} [arc] the part of the way round to cover, in turns from the top
 * @param {number} [swell] scales the sections, to lay a stripe over a body
 */
function loft(sections, [from, to] = [-0.5, 0.5], swell = 1) {
  const spine = new CatmullRomCurve3(sections.map(([z, , , x, y]) => new Vector3(x, y, z)), false, 'catmullrom', 0.4);
  const girth = new CatmullRomCurve3(sections.map(([, width, height]) => new Vector3(width, height, 0)), false, 'catmullrom', 0.4);
  const squarish = (/** @type {number} */ value) => Math.sign(value) * Math.abs(value) ** 0.8;
  const [rows, columns] = [4 * (sections.length - 1), Math.ceil(AROUND * (to - from)) + 1];
  const vertices = [];
  for (let row = 0; row <= rows; row++) {
    const [middle, half] = [spine.getPoint(row / rows), girth.getPoint(row / rows).multiplyScalar(swell)];
    for (let i = 0; i <= columns; i++) {
      const angle = 2 * Math.PI * (from + (to - from) * i / columns);
      vertices.push(middle.x + half.x * squarish(Math.sin(angle)), middle.y + half.y * squarish(Math.cos(angle)), middle.z);
    }
  }
  return lattice(new Float32Array(vertices), columns + 1);
}

/**
 * A swept, tapered blade from the origin up the y axis.
 * @param {number} span
 * @param {number} chord at the root
 * @param {number} sweep of the tip, along z
 */
function blade(span, chord, sweep) {
  const section = (/** @type {number} */ part, /** @type {number} */ width) => [-span * part, 0.035 * width, chord * width / 2, 0, sweep * part];
  return loft([section(1, 0), section(0.98, 0.42), section(0.5, 0.68), section(0, 1)]).rotateX(Math.PI / 2);
}

/**
 * @param {number} radius
 * @param {number} length
 */
function tube(radius, length) {
  return new CylinderGeometry(radius, radius, length, 20).rotateX(Math.PI / 2);
}

/** @returns {Record<'paint' | 'stripe' | 'trim' | 'glass' | 'lamp', BufferGeometry>} */
export function makeRacer() {
  const body = [
    [-2, 0, 0, 0, -0.12], [-1.75, 0.13, 0.05, 0, -0.1], [-0.9, 0.3, 0.14, 0, -0.04], [0.2, 0.42, 0.23, 0, 0],
    [1.1, 0.36, 0.25, 0, 0.03], [1.7, 0.17, 0.12, 0, 0.06], [1.85, 0, 0, 0, 0.06],
  ];
  const paint = [loft(body)];
  const stripe = [loft(body, [-0.035, 0.035], 1.03)];
  const trim = [loft(body, [0.29, 0.71], 1.03)];
  const lamp = [];
  for (const side of [-1, 1]) {
    const x = 0.68 * side;
    const pod = [
      [-1.35, 0, 0, 0.82 * side, -0.14], [-1, 0.08, 0.06, 0.81 * side, -0.12], [0, 0.2, 0.15, 0.76 * side, -0.06],
      [0.9, 0.29, 0.25, 0.7 * side, 0], [1.5, 0.28, 0.26, x, 0], [1.72, 0.22, 0.22, x, 0],
    ];
    paint.push(loft(pod), blade(0.52, 0.85, 0.5).rotateZ(-0.42 * side).translate(0.74 * side, 0.18, 1.2));
    stripe.push(loft(pod, side > 0 ? [0.08, 0.14] : [-0.14, -0.08], 1.03));
    trim.push(
      loft(pod, [0.3, 0.7], 1.03),
      blade(0.62, 1.5, 0.25).rotateZ(-side * Math.PI / 2).translate(0.2 * side, -0.03, 0.55),
      tube(0.225, 0.1).translate(x, 0, 1.72), tube(0.19, 0.3).translate(x, 0, 1.84));
    lamp.push(tube(0.145, 0.02).translate(x, 0, 1.99));
  }
  stripe.push(loft([[1.42, 0, 0, 0, 0.5], [1.46, 0.84, 0.02, 0, 0.5], [1.7, 0.86, 0.02, 0, 0.53], [1.78, 0, 0, 0, 0.54]]));
  const glass = loft([[-0.85, 0, 0, 0, 0.07], [-0.5, 0.15, 0.11, 0, 0.12], [0.15, 0.24, 0.21, 0, 0.19], [0.7, 0.18, 0.15, 0, 0.22], [1.1, 0, 0, 0, 0.25]]);
  return { paint: merge(paint), stripe: merge(stripe), trim: merge(trim), glass, lamp: merge(lamp) };
}
