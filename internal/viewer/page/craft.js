import { BoxGeometry, Color, Group, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three';
import { setPose } from './geometry.js';
import { patterned } from './materials.js';
import { random } from './noise.js';
import { craftColor } from './palette.js';
import { makeRacer, RACER_NOZZLES, RACER_SIZE } from './racer.js';
/** @import { Material, Object3D } from 'three' */
/** @import { Piece } from './geometry.js' */
/** @import { Craft, CraftDetail, Stage } from './messages.js' */
/** @import { Sprites } from './sprites.js' */

const CRUISE = new Color(0.1, 0.5, 1);
const BOOST = new Color(1, 0.36, 0.06);
const CORE = new Color(1, 1, 1);
const PLUME_SPRITES = 22;

/** What all the crafts of a stage share. */
export class CraftKit {
  racer = makeRacer();
  leg = new BoxGeometry(1, 1, 1).translate(0, -0.5, 0);
  /** @type {Record<string, Material>} */
  finishes = {
    stripe: patterned('paint', { color: '#f4f6f8' }),
    trim: patterned('paint', { color: '#23282f', roughness: 0.45, metalness: 0.6 }),
    glass: patterned('paint', { color: '#16283c', roughness: 0.08, metalness: 0.85 }),
    lamp: new MeshBasicMaterial({ color: '#bfeaff', toneMapped: false }),
  };

  /**
   * @param {string} surface a model's material, or a part of the racer
   * @param {string} color the craft's
   */
  finish(surface, color) {
    const name = surface.toLowerCase();
    if (/glass|canopy|window|cockpit/.test(name)) return this.finishes.glass;
    if (/lamp|light|glow/.test(name)) return this.finishes.lamp;
    if (/trim|metal|engine|dark|black/.test(name)) return this.finishes.trim;
    if (/stripe|white/.test(name)) return this.finishes.stripe;
    return this.finishes[color] ??= patterned('paint', { color });
  }
}

/** A craft's model, legs and exhaust. */
export class CraftFigure {
  /** Banks with the picture. */
  model = new Group();
  legs = new Group();
  #thrust = 0;
  #boost = 0;
  /** @type {Map<string, Vector3>} */
  #mounts = new Map();

  /**
   * @param {Stage} stage
   * @param {number} index
   * @param {CraftKit} kit
   * @param {(shape: number) => Piece[]} piecesOf
   */
  constructor(stage, index, kit, piecesOf) {
    const body = stage.bodies[index];
    const craft = /** @type {Craft} */ (body.craft);
    const [low, high] = [new Vector3(...craft.low), new Vector3(...craft.high)];
    const [size, middle] = [high.clone().sub(low), high.clone().lerp(low, 0.5)];
    const shape = craft.model ?? body.shape;
    const hull = new Group();
    let pieces;
    if (craft.model === undefined && stage.shapes[shape].kind === 'box') {
      pieces = Object.entries(kit.racer).map(([surface, geometry]) => ({ surface, geometry }));
      hull.scale.copy(size).divide(RACER_SIZE);
      this.nozzles = RACER_NOZZLES.map((nozzle) => nozzle.clone().multiply(hull.scale));
    } else {
      pieces = piecesOf(shape);
      hull.position.fromArray(stage.shapes[shape].center ?? [0, 0, 0]);
      this.nozzles = [new Vector3(middle.x, Math.min(Math.max(0, low.y), middle.y), high.z)];
    }
    for (const { surface, geometry } of pieces) {
      hull.add(Object.assign(new Mesh(geometry, kit.finish(surface, craftColor(stage, index))), { castShadow: true, receiveShadow: true }));
    }
    this.model.add(hull);
    this.bare = hull.clone(); // stays in the craft's frame
    this.bare.updateMatrixWorld();
    this.kit = kit;
    this.slot = craft.slot;
    this.scale = size.length() / RACER_SIZE.length();
  }

  /** @param {Float64Array} poses */
  place(poses) {
    setPose(this.model, poses, this.slot);
    this.legs.visible = false;
  }

  /**
   * @param {CraftDetail} detail
   * @param {Object3D} anchor the body's pose, without banking
   * @param {Sprites} sprites
   * @param {number} tick for the flicker, so that it stops in a pause
   * @param {number} elapsed s
   */
  dress({ thrust, boosting, points = [], legs = [] }, anchor, sprites, tick, elapsed) {
    const ease = 1 - Math.exp(-14 * elapsed);
    this.#thrust += (thrust - this.#thrust) * ease;
    this.#boost += (Number(boosting) - this.#boost) * ease;
    this.nozzles.forEach((nozzle, i) => this.#plume(nozzle, sprites, 0.9 + 0.2 * random(tick >> 1, i + this.slot)));
    for (const [x, y, z, lift, distance] of points) {
      const at = this.#mount(x, y, z).clone();
      sprites.glow(at.clone().applyMatrix4(this.model.matrix), (0.25 + 0.4 * lift) * this.scale, CRUISE, 1.1 * lift);
      if (distance > 0) {
        sprites.pool(at.setY(y - 0.93 * distance).applyMatrix4(anchor.matrix), anchor.quaternion, 1.7 * this.scale, CRUISE, 0.5 * lift);
      }
    }
    this.#stand(legs, anchor);
  }

  /**
   * Finds the model's underside above a point, or else nearer the middle, since the
   * corners of a hull's bounds are mostly thin air.
   * @type {(x: number, y: number, z: number) => Vector3}
   */
  #mount(x, y, z) {
    const key = [x, y, z].map((value) => Math.round(100 * value)).join();
    let mount = this.#mounts.get(key);
    for (let part = 1; !mount && part > 0; part -= 0.125) {
      mount = new Raycaster(new Vector3(part * x, y - this.scale, part * z), new Vector3(0, 1, 0)).intersectObject(this.bare)[0]?.point;
    }
    this.#mounts.set(key, mount ??= new Vector3(x, y, z));
    return mount;
  }

  /**
   * @param {Vector3} nozzle
   * @param {Sprites} sprites
   * @param {number} flicker
   */
  #plume(nozzle, sprites, flicker) {
    const color = CRUISE.clone().lerp(BOOST, this.#boost);
    const length = (0.2 + 2.4 * this.#thrust) * flicker * this.scale;
    const along = (/** @type {number} */ part) => new Vector3(0, 0, 0.08 * this.scale + part * length).add(nozzle).applyMatrix4(this.model.matrix);
    sprites.glow(along(0), (0.5 + 0.6 * this.#thrust) * this.scale, color, 0.25 + 0.4 * this.#thrust);
    for (let i = 0; i < PLUME_SPRITES; i++) {
      const part = i / PLUME_SPRITES;
      const strength = (1 - part) * (0.06 + 0.5 * this.#thrust);
      sprites.glow(along(part), (0.33 - 0.18 * part) * this.scale, color, strength);
      if (part < 0.5) sprites.glow(along(part), (0.17 - 0.16 * part) * this.scale, CORE, 0.5 * strength);
    }
  }

  /**
   * @param {number[][]} legs
   * @param {Object3D} anchor
   */
  #stand(legs, anchor) {
    this.legs.position.copy(anchor.position);
    this.legs.quaternion.copy(anchor.quaternion);
    this.legs.visible = legs.some((leg) => leg[3] > 0);
    while (this.legs.children.length < legs.length) {
      this.legs.add(Object.assign(new Mesh(this.kit.leg, this.kit.finishes.trim), { castShadow: true }));
    }
    const unturn = anchor.quaternion.clone().invert();
    this.legs.children.forEach((strut, i) => {
      const [x, y, z, length] = legs[i] ?? legs[0] ?? [0, 0, 0, 0];
      const hip = this.#mount(x, y, z).clone().applyMatrix4(this.model.matrix).sub(anchor.position).applyQuaternion(unturn);
      const reach = new Vector3(x, y - length, z).sub(hip);
      strut.position.copy(hip);
      strut.scale.set(0.06 * this.scale, reach.length(), 0.06 * this.scale);
      strut.quaternion.setFromUnitVectors(new Vector3(0, -1, 0), reach.normalize());
    });
  }
}
