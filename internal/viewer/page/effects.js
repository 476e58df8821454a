import { Color, Quaternion, Vector3 } from 'three';
import { random } from './noise.js';
/** @import { Object3D } from 'three' */
/** @import { Puff } from './messages.js' */
/** @import { Sprites } from './sprites.js' */

const PUFF_SECONDS = 1.2;
const GRAINS = 28;
const DUST = new Color(0.92, 0.9, 0.85);
const SPARK = new Color(1, 0.6, 0.15);

/**
 * Draws a ring of dust, or a burst of sparks, on the body that was hit.
 * @param {Puff} puff
 * @param {Object3D} ground
 * @param {number} clock s
 * @param {Sprites} sprites
 */
export function drawPuff({ clock: began, at, up, size, speed, sparks }, ground, clock, sprites) {
  const age = (clock - began) / PUFF_SECONDS * (sparks ? 2.5 : 1);
  if (age < 0 || age > 1) return;
  const upright = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...up).normalize());
  const spread = size * Math.min(0.5 + speed / 14, 1.6) * (1 - (1 - age) ** 3);
  for (let i = 0; i < GRAINS; i++) {
    const [angle, luck] = [2 * Math.PI * (i + random(i, 1)) / GRAINS, random(i, Math.floor(began * 1000))];
    const grain = new Vector3(Math.cos(angle), sparks ? random(i, 2) : 0.1 + 0.15 * luck, Math.sin(angle));
    grain.multiplyScalar(spread * (0.45 + 0.55 * luck)).applyQuaternion(upright).add(new Vector3(...at)).applyMatrix4(ground.matrix);
    if (sparks) sprites.glow(grain, 0.03 * size, SPARK, 2.5 * (1 - age));
    else sprites.dust(grain, size * (0.1 + 0.3 * age), DUST, 0.55 * (1 - age) ** 2);
  }
}
