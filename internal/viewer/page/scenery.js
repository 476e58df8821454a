// What makes a road read as a race track. None of it is in the simulation.
import {
  Box3, BoxGeometry, Color, ConeGeometry, CylinderGeometry, Group, InstancedMesh, Mesh, MeshBasicMaterial, Object3D, Vector3,
} from 'three';
import { merge } from './geometry.js';
import { patterned } from './materials.js';
import { random, smoothNoise } from './noise.js';
/** @import { BufferGeometry } from 'three' */

/** @typedef {{at: Vector3, right: number, left: number}} Section */
/** @typedef {{at: Vector3, scale: Vector3, color: Color}} Copy */

const TREE_SITES = 2600;
const PIER_SPACING = 22;

/**
 * @param {Section[]} line
 * @param {number} [floor] the height of level, dry ground below it
 */
export function makeScenery(line, floor) {
  const scenery = new Group().add(gantry(line));
  if (floor === undefined) return scenery;
  const coarse = spaced(line, 5);
  const tiers = [0, 1, 2].map((tier) => new ConeGeometry(0.3 - 0.07 * tier, 0.46 - 0.05 * tier, 7).translate(0, 0.36 + 0.23 * tier, 0));
  const tree = merge([...tiers, new CylinderGeometry(0.035, 0.04, 0.2, 5, 1, true).translate(0, 0.1, 0)]);
  const pier = new CylinderGeometry(1, 1, 1, 14, 1, true).translate(0, 0.5, 0);
  return scenery.add(copies(tree, woods(coarse, floor), true), copies(pier, piers(coarse, floor), false));
}

/**
 * Sections at even steps along a line.
 * @param {Section[]} line
 * @param {number} least the step, which grows on a very long road, m
 */
function spaced(line, least) {
  const lengths = line.map(({ at }, i) => at.distanceTo(line[(i + 1) % line.length].at));
  const step = Math.max(least, lengths.reduce((sum, length) => sum + length) / 2000);
  const sections = [];
  for (let i = 0, along = 0; i < line.length; along -= lengths[i++]) {
    for (; along < lengths[i]; along += step) {
      sections.push({ ...line[i], at: line[i].at.clone().lerp(line[(i + 1) % line.length].at, along / lengths[i]) });
    }
  }
  return sections;
}

/** @type {(section: Section, point: Vector3) => number} */
const pastEdge = ({ at, right, left }, point) => Math.hypot(at.x - point.x, at.z - point.z) - Math.max(right, left);

/** @type {(line: Section[], floor: number) => Copy[]} */
function woods(line, floor) {
  const bounds = new Box3().setFromPoints(line.map((section) => section.at)).expandByScalar(220);
  const size = bounds.getSize(new Vector3());
  return Array.from({ length: TREE_SITES }, (_, i) => i).flatMap((i) => {
    const [u, v, luck] = [random(i, 1), random(i, 2), random(i, 3)];
    const at = new Vector3(u, 0, v).multiply(size).add(bounds.min).setY(floor);
    if (smoothNoise(9 * u, 9 * v, 9, 5) < 0.25 + 0.45 * luck || line.some((section) => pastEdge(section, at) < 12)) return [];
    const height = 10 + 11 * random(i, 4);
    return [{ at, scale: new Vector3(height, height, height), color: new Color().setHSL(0.24 + 0.12 * random(i, 5), 0.6, 0.05 + 0.06 * luck) }];
  });
}

/** @type {(line: Section[], floor: number) => Copy[]} */
function piers(line, floor) {
  const overRoad = (/** @type {Vector3} */ at) => line.some((other) => other.at.y < at.y - 3.5 && pastEdge(other, at) < 3);
  return spaced(line, PIER_SPACING).filter(({ at }) => at.y > floor + 1.5 && !overRoad(at)).map(({ at }) => ({
    at: at.clone().setY(floor), scale: new Vector3(1.3, at.y - floor - 0.6, 1.3), color: new Color('#c3c7cc'),
  }));
}

/**
 * @param {BufferGeometry} geometry
 * @param {Copy[]} list
 * @param {boolean} flatShading
 */
function copies(geometry, list, flatShading) {
  const mesh = new InstancedMesh(geometry, patterned('paint', { roughness: 0.95, metalness: 0, flatShading }), list.length);
  const copy = new Object3D();
  mesh.position.copy(list[0]?.at ?? mesh.position);
  list.forEach(({ at, scale, color }, i) => {
    copy.position.subVectors(at, mesh.position);
    copy.rotation.y = i;
    copy.scale.copy(scale);
    copy.updateMatrix();
    mesh.setMatrixAt(i, copy.matrix);
    mesh.setColorAt(i, color);
  });
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

/**
 * An arch over the start line.
 * @param {Section[]} line
 */
function gantry([{ at, right, left }, next]) {
  const [width, middle, height] = [right + left + 3, (right - left) / 2, 9];
  const frame = merge([
    new BoxGeometry(width + 1.2, 2, 1.2).translate(middle, height, 0),
    ...[-1, 1].map((side) => new BoxGeometry(1, height + 6, 1).translate(middle + side * width / 2, height / 2 - 3, 0)),
  ]);
  const lamps = merge([
    new BoxGeometry(width, 0.14, 1.3).translate(middle, height - 0.8, 0),
    ...[-2, -1, 0, 1, 2].map((i) => new CylinderGeometry(0.42, 0.42, 1.3, 16).rotateX(Math.PI / 2).translate(middle + 1.5 * i, height + 0.15, 0)),
  ]);
  const arch = new Group().add(
    Object.assign(new Mesh(frame, patterned('paint', { color: '#1b2a4a' })), { castShadow: true }),
    new Mesh(lamps, new MeshBasicMaterial({ color: '#5ff0ff', toneMapped: false })));
  arch.position.copy(at);
  arch.rotation.y = Math.atan2(at.x - next.at.x, at.z - next.at.z);
  return arch;
}
