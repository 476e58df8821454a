// Volumes and zones, which have no substance, are drawn as outlines.
import {
  BoxGeometry, Color, DoubleSide, EdgesGeometry, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial, Vector3,
} from 'three';
import { setPose } from './geometry.js';
import { random } from './noise.js';
/** @import { BufferGeometry } from 'three' */
/** @import { Volume, Zone } from './messages.js' */
/** @import { Sprites } from './sprites.js' */

const MOTES = 40;

/**
 * @param {BufferGeometry} geometry
 * @param {Color | string} color
 * @param {number} opacity
 */
export function outline(geometry, color, opacity) {
  return new LineSegments(new EdgesGeometry(geometry, 20), new LineBasicMaterial({ color, opacity, transparent: true, toneMapped: false }));
}

/**
 * The result is to be given the carrier's pose.
 * @param {Zone} zone
 */
export function makeZone({ size, offset }) {
  return new Group().add(outline(new BoxGeometry(...size).translate(...offset), '#7fe7ff', 0.35));
}

/** A tinted box, with motes that drift the way that it pushes. */
export class VolumeFigure {
  /** @param {Volume} volume */
  constructor({ pose, size, wind, kick, lift }) {
    this.group = setPose(new Group(), pose);
    this.size = new Vector3(...size);
    const kicks = kick.some(Boolean);
    this.color = new Color(kicks ? '#ff9f1c' : lift ? '#3dffb0' : wind.some(Boolean) ? '#7fd4ff' : '#c08bff');
    this.flow = new Vector3(0, lift, 0).applyQuaternion(this.group.quaternion.clone().invert())
      .add(new Vector3(...wind)).add(new Vector3(...kick)).clampLength(0, kicks ? 12 : 7);
    const box = new BoxGeometry(...size);
    const tint = new MeshBasicMaterial({
      color: this.color, opacity: kicks ? 0.16 : 0.07, transparent: true, depthWrite: false, side: DoubleSide,
      polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1,
    });
    this.group.add(new Mesh(box, tint), outline(box, this.color, 0.8));
  }

  /**
   * @param {number} time s
   * @param {Sprites} sprites
   */
  dress(time, sprites) {
    const radius = Math.min(0.2, this.size.length() / 80);
    for (let i = 0; i < MOTES; i++) {
      const start = new Vector3(random(i, 1), random(i, 2), random(i, 3)).multiply(this.size);
      for (let trail = 0; trail < 5; trail++) {
        const mote = start.clone().addScaledVector(this.flow, time - trail * radius / 7).divide(this.size);
        mote.sub(mote.clone().floor()).subScalar(0.5).multiply(this.size).applyMatrix4(this.group.matrix);
        sprites.glow(mote, radius, this.color, 1 - trail / 5);
      }
    }
  }
}
