import {
  BoxGeometry, BufferAttribute, BufferGeometry, CapsuleGeometry, CylinderGeometry, Object3D, SphereGeometry, Vector3,
} from 'three';
import { floats, POSE_LENGTH } from './messages.js';
/** @import { Body, Shape } from './messages.js' */

/** @typedef {{surface: string, geometry: BufferGeometry}} Piece The triangles of one surface, from the shape's center. */

/** Faces that meet at under 30 degrees are shaded as one curve. */
const CREASE_COSINE = Math.cos(Math.PI / 6);
const MAX_SMOOTHED_CORNERS = 600_000;

/**
 * @template {Object3D} T
 * @param {T} object
 * @param {ArrayLike<number>} poses
 * @param {number} [slot]
 */
export function setPose(object, poses, slot = 0) {
  const at = slot * POSE_LENGTH;
  object.position.fromArray(poses, at);
  object.quaternion.set(poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]);
  object.visible = !Number.isNaN(poses[at]);
  object.updateMatrix();
  return object;
}

/**
 * @param {Shape[]} shapes
 * @param {number} index of any but a plane
 * @returns {Piece[]}
 */
export function piecesOf(shapes, index) {
  const { kind, sheets, children = [] } = shapes[index];
  if (sheets) {
    return sheets.map(({ surface, corners, paint }) => {
      const geometry = fromCorners(floats(corners));
      if (paint) geometry.setAttribute('paint', new BufferAttribute(floats(paint), 4));
      return { surface, geometry: kind === 'hull' ? geometry : smooth(geometry) };
    });
  }
  const geometry = kind !== 'compound' ? solid(shapes[index]) : merge(children.map(({ shape, pose }) =>
    piecesOf(shapes, shape)[0].geometry.applyMatrix4(setPose(new Object3D(), pose).matrix)));
  return [{ surface: '', geometry }];
}

/** @param {Shape} shape */
function solid({ kind, size: [x, y, z] = [1, 1, 1], columns = 0, grid }) {
  switch (kind) {
    case 'sphere': return x > 10 ? new SphereGeometry(x / 2, 192, 96) : new SphereGeometry(x / 2, 32, 16);
    case 'capsule': return new CapsuleGeometry(x / 2, y - x, 8, 32);
    case 'cylinder': return new CylinderGeometry(x / 2, x / 2, y, 32);
    case 'heightfield': return lattice(floats(grid), columns);
    default: return new BoxGeometry(x, y, z);
  }
}

/** @param {Float32Array} corners three to a triangle */
export function fromCorners(corners) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
  geometry.computeVertexNormals();
  return geometry;
}

/**
 * A smooth sheet through rows of vertices.
 * @param {Float32Array} vertices
 * @param {number} columns
 */
export function lattice(vertices, columns) {
  const corners = [];
  for (let i = 0; i < vertices.length / 3 - columns; i++) {
    if ((i + 1) % columns !== 0) corners.push(i, i + columns, i + 1, i + 1, i + columns, i + columns + 1);
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(vertices, 3)).setIndex(corners);
  geometry.computeVertexNormals();
  return geometry;
}

/** @param {BufferGeometry[]} geometries */
export function merge(geometries) {
  const parts = geometries.map((geometry) => geometry.index ? geometry.toNonIndexed() : geometry);
  const merged = new BufferGeometry();
  for (const name of ['position', 'normal']) {
    const arrays = parts.map((part) => part.getAttribute(name).array);
    const all = new Float32Array(arrays.reduce((sum, array) => sum + array.length, 0));
    arrays.reduce((at, array) => (all.set(array, at), at + array.length), 0);
    merged.setAttribute(name, new BufferAttribute(all, 3));
  }
  return merged;
}

/**
 * Averages the normals of the faces round each vertex, but not across a crease.
 * @param {BufferGeometry} geometry with a normal for each face
 */
function smooth(geometry) {
  const [position, faces] = [geometry.getAttribute('position'), geometry.getAttribute('normal').clone()];
  if (position.count > MAX_SMOOTHED_CORNERS) return geometry;
  /** @type {Map<string, number[]>} */
  const meetings = new Map();
  for (let i = 0; i < position.count; i++) {
    const key = `${position.getX(i)} ${position.getY(i)} ${position.getZ(i)}`;
    if (!meetings.get(key)?.push(i)) meetings.set(key, [i]);
  }
  const [own, other, sum] = [new Vector3(), new Vector3(), new Vector3()];
  for (const corners of meetings.values()) {
    for (const i of corners.length > 32 ? [] : corners) {
      own.fromBufferAttribute(faces, i);
      sum.setScalar(0);
      for (const j of corners) {
        if (other.fromBufferAttribute(faces, j).dot(own) > CREASE_COSINE) sum.add(other);
      }
      geometry.getAttribute('normal').setXYZ(i, ...sum.normalize().toArray());
    }
  }
  return geometry;
}

/**
 * A road's cross-sections, in the world.
 * @param {Body} body
 * @param {Shape} road
 */
export function centreLine(body, { line, center = [0, 0, 0] }) {
  const values = floats(line);
  const { matrix } = setPose(new Object3D(), body.pose);
  return Array.from({ length: values.length / 5 }, (_, i) => ({
    at: new Vector3().fromArray(values, 5 * i).add(new Vector3(...center)).applyMatrix4(matrix),
    right: values[5 * i + 3],
    left: values[5 * i + 4],
  }));
}
