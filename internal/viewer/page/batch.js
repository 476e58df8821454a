import { Box3, Color, FrontSide, InstancedMesh, Matrix4, Vector3 } from 'three';
import { isWet } from './ground.js';
import { patterned } from './materials.js';
import { random } from './noise.js';
import { propColor, surfaceColor } from './palette.js';
/** @import { Object3D } from 'three' */
/** @import { Piece } from './geometry.js' */
/** @import { Pattern } from './materials.js' */
/** @import { Body, Shape, Stage } from './messages.js' */

const matrix = new Matrix4();
const offset = new Vector3();
const ONE = new Vector3(1, 1, 1);

/** Plain bodies of one shape and kind, drawn in one call a surface. */
export class Batch {
  /**
   * @param {Stage} stage
   * @param {number[]} members
   * @param {Piece[]} pieces
   * @param {Object3D[]} anchors of all the stage's bodies
   */
  constructor(stage, members, pieces, anchors) {
    const first = stage.bodies[members[0]];
    const shape = stage.shapes[first.shape];
    const carrier = stage.zones?.some((zone) => zone.carrier === members[0]) ?? false;
    this.anchors = members.map((index) => anchors[index]);
    this.center = new Vector3(...shape.center ?? []);
    this.moves = Boolean(first.slot);
    this.meshes = pieces.map(({ surface, geometry }) => {
      geometry.computeBoundingBox();
      const size = (geometry.boundingBox ?? new Box3()).getSize(new Vector3()).length();
      const material = patterned(patternOf(first, shape, surface, carrier, size), seeThrough(first));
      const mesh = new InstancedMesh(geometry, material, members.length);
      members.forEach((index, i) => {
        const shade = this.moves && members.length > 1 ? 0.7 + 0.5 * random(index) : 1; // tells crates in a stack apart
        mesh.setColorAt(i, new Color(colorOf(stage.bodies[index], index, shape, surface)).multiplyScalar(shade));
      });
      return Object.assign(mesh, { castShadow: !material.transparent, receiveShadow: true, frustumCulled: !this.moves });
    });
    this.place();
  }

  /** Instances are in single precision, so they are measured from the first. */
  place() {
    const origin = (this.anchors.find((anchor) => anchor.visible) ?? this.anchors[0]).position;
    for (const mesh of this.meshes) {
      mesh.position.copy(origin);
      this.anchors.forEach(({ position, quaternion }, i) => {
        offset.copy(this.center).applyQuaternion(quaternion).add(position).sub(origin);
        mesh.setMatrixAt(i, matrix.compose(offset, quaternion, ONE));
      });
      mesh.instanceMatrix.needsUpdate = true;
    }
  }
}

/**
 * @param {Body} body
 * @param {Shape} shape
 * @param {string} surface
 * @param {boolean} carrier
 * @param {number} size m
 * @returns {Pattern}
 */
function patternOf(body, { kind }, surface, carrier, size) {
  if (isWet(body) || surface === 'water') return 'water';
  if (kind === 'road') return surface === 'wall' ? 'wall' : 'road';
  if (carrier) return 'ship';
  if (kind === 'heightfield' || kind === 'sphere' && size > 20) return 'land';
  if (!body.slot) return 'block';
  return ['sphere', 'cylinder', 'capsule'].includes(kind) ? 'ball' : 'prop';
}

/**
 * @param {Body} body
 * @param {number} index
 * @param {Shape} shape
 * @param {string} surface
 */
function colorOf(body, index, { kind }, surface) {
  const named = surfaceColor(surface) ?? body.color ?? surfaceColor(body.surface ?? '');
  if (named) return named;
  if (body.sensor) return '#ffd23f';
  if (body.slot) return propColor(index);
  return surfaceColor(body.liquid ? 'water' : kind === 'heightfield' ? 'grass' : kind) ?? '#b4bcc6';
}

/** @param {Body} body */
function seeThrough({ liquid, sensor }) {
  if (sensor) return { transparent: true, opacity: 0.22, depthWrite: false, emissive: '#554400' };
  // A lake's sides and bottom often lie in the same planes as its shore and bed.
  return liquid ? { transparent: true, opacity: 0.84, depthWrite: false, side: FrontSide } : {};
}
