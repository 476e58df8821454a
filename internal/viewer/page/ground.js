import { Mesh, Quaternion, Vector3 } from 'three';
import { lattice } from './geometry.js';
import { PATTERN_PERIOD, patterned } from './materials.js';
import { surfaceColor } from './palette.js';
/** @import { Object3D } from 'three' */
/** @import { Body, Shape } from './messages.js' */

const SPOKES = 24;
const RINGS = 18;

/** An endless plane: a disc that stays under the eye while its pattern slides. */
export class Ground {
  /**
   * @param {Body} body
   * @param {Shape} shape
   * @param {Object3D} anchor the body's pose
   */
  constructor(body, { size = [0, 1, 0] }, anchor) {
    this.anchor = anchor;
    this.tilt = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...size).normalize());
    this.wet = isWet(body);
    const color = body.color ?? surfaceColor(this.wet ? 'water' : body.surface ?? '');
    const material = patterned(this.wet ? 'water' : color ? 'land' : 'floor', {
      color: color ?? '#77838f',
      polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2, // under whatever lies flat on it
      ...body.liquid || body.sensor ? { transparent: true, opacity: body.sensor ? 0.2 : 0.85, depthWrite: false } : {},
    });
    this.mesh = Object.assign(new Mesh(disc(), material), { receiveShadow: true, frustumCulled: false });
  }

  /**
   * @param {Vector3} eye
   * @returns {number} its height above the plane
   */
  follow(eye) {
    const { position, quaternion, material } = this.mesh;
    quaternion.multiplyQuaternions(this.anchor.quaternion, this.tilt);
    const { x, y, z } = eye.clone().sub(this.anchor.position).applyQuaternion(quaternion.clone().invert());
    position.set(x, 0, z).applyQuaternion(quaternion).add(this.anchor.position);
    material.shift.set(x % PATTERN_PERIOD, 0, z % PATTERN_PERIOD);
    return y;
  }
}

/** @param {Body} body */
export function isWet({ liquid = false, surface }) {
  return liquid || surface === 'water';
}

/** Its rings double in size, since one vast triangle would be shaded coarsely near the eye. */
function disc() {
  const vertices = [];
  for (let ring = 0; ring <= RINGS; ring++) {
    for (let spoke = 0; spoke <= SPOKES; spoke++) {
      const [radius, angle] = [(2 ** ring - 1) * 0.7, 2 * Math.PI * (spoke % SPOKES) / SPOKES];
      vertices.push(radius * Math.sin(angle), 0, radius * Math.cos(angle));
    }
  }
  return lattice(new Float32Array(vertices), SPOKES + 1);
}
