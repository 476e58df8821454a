import { Box3, Group, InstancedMesh, LineSegments, Mesh, Object3D, Vector3 } from 'three';
import { Batch } from './batch.js';
import { CraftFigure, CraftKit } from './craft.js';
import { DebugLayer } from './debug.js';
import { drawPuff } from './effects.js';
import { makeZone, outline, VolumeFigure } from './fields.js';
import { centreLine, piecesOf, setPose } from './geometry.js';
import { Ground } from './ground.js';
import { seconds } from './materials.js';
import { Rods } from './rods.js';
import { makeScenery } from './scenery.js';
import { Sprites } from './sprites.js';
/** @import { Rig, Subject } from './camera.js' */
/** @import { Piece } from './geometry.js' */
/** @import { Stage } from './messages.js' */
/** @import { Instant } from './playout.js' */
/** @import { Studio } from './studio.js' */

/** Everything that is drawn of one stage. */
export class World {
  /** Holds what is placed in the world, and is moved so that the eye is at the origin. */
  #root = new Group();
  #all = new Group();
  #scenery = new Group();
  #sprites = new Sprites();
  #debug = new DebugLayer();
  #clock = 0;
  /** @type {Map<number, Piece[]>} */
  #pieces = new Map();
  /** @type {Map<number, CraftFigure>} */
  #crafts = new Map();
  /** @type {Map<number, Object3D>} The true shapes of crafts, made when debugging first wants them. */
  #hulls = new Map();
  /** @type {Ground[]} */
  #grounds = [];
  /** @type {Batch[]} */
  #batches = [];

  /**
   * @param {Stage} stage
   * @param {Studio} studio
   */
  constructor(stage, studio) {
    this.stage = stage;
    this.studio = studio;
    /** The pose of each body. */
    this.anchors = stage.bodies.map((body) => setPose(new Object3D(), body.pose));
    this.volumes = (stage.volumes ?? []).map((volume) => new VolumeFigure(volume));
    this.zones = (stage.zones ?? []).map((zone) => ({ figure: makeZone(zone), ...zone }));
    this.rods = new Rods(stage.rods ?? []);
    this.#cast();
    this.#decorate();
    for (const part of [
      this.#scenery, this.volumes.map((volume) => volume.group), this.zones.map((zone) => zone.figure),
      this.#grounds.map((ground) => ground.mesh), this.#batches.flatMap((batch) => batch.meshes),
      [...this.#crafts.values()].flatMap((craft) => [craft.model, craft.legs]),
    ].flat()) this.#root.add(part);
    studio.scene.add(this.#all.add(this.#root, this.#sprites.mesh, this.#debug.lines, this.rods.mesh));
  }

  /** @param {number} shape */
  #piecesOf(shape) {
    const pieces = this.#pieces.get(shape) ?? piecesOf(this.stage.shapes, shape);
    this.#pieces.set(shape, pieces);
    return pieces;
  }

  #cast() {
    const { stage, anchors } = this;
    const kit = new CraftKit();
    /** @type {Map<string, number[]>} */
    const alike = new Map();
    stage.bodies.forEach((body, index) => {
      const shape = stage.shapes[body.shape];
      if (body.craft) {
        this.#crafts.set(index, new CraftFigure(stage, index, kit, (wanted) => this.#piecesOf(wanted)));
      } else if (shape.kind === 'plane') {
        this.#grounds.push(new Ground(body, shape, anchors[index]));
      } else {
        const key = [body.shape, !body.slot, body.liquid, body.sensor, body.surface, this.zones.some((zone) => zone.carrier === index)].join();
        if (!alike.get(key)?.push(index)) alike.set(key, [index]);
      }
    });
    this.#batches = [...alike.values()].map((members) => new Batch(stage, members, this.#piecesOf(stage.bodies[members[0]].shape), anchors));
  }

  #decorate() {
    const { bodies, shapes } = this.stage;
    const level = this.#grounds.find((ground) => !ground.wet && Math.abs(ground.tilt.w * ground.anchor.quaternion.w) > 0.99999);
    const roads = bodies.filter((body) => shapes[body.shape].line && !body.slot);
    for (const road of roads) {
      this.#scenery.add(makeScenery(centreLine(road, shapes[road.shape]), roads.length === 1 ? level?.anchor.position.y : undefined));
    }
  }

  /** @param {number} index of a body */
  #localBounds(index) {
    const { shape } = this.stage.bodies[index];
    const { kind, center = [0, 0, 0] } = this.stage.shapes[shape];
    const bounds = new Box3();
    for (const { geometry } of kind === 'plane' ? [] : this.#piecesOf(shape)) {
      if (!geometry.boundingBox) geometry.computeBoundingBox();
      bounds.union(geometry.boundingBox ?? bounds);
    }
    return bounds.translate(new Vector3(...center));
  }

  /** The box round what moves and the fixtures of like size, or else round everything. */
  bounds() {
    const boxes = this.anchors.map((anchor, index) => this.#localBounds(index).applyMatrix4(anchor.matrix));
    const union = (/** @type {Box3[]} */ some) => some.reduce((all, box) => all.union(box), new Box3());
    const movers = union(boxes.filter((_, index) => this.stage.bodies[index].slot));
    if (movers.isEmpty()) return union(boxes);
    const near = movers.clone().expandByScalar(movers.getSize(new Vector3()).length());
    return union(boxes.filter((box) => near.containsBox(box))).expandByScalar(1);
  }

  /**
   * @param {number} index of a body, or -1
   * @returns {Subject | undefined}
   */
  subject(index) {
    if (!this.anchors[index]?.visible) return undefined;
    return { position: this.anchors[index].position, size: this.#localBounds(index).getSize(new Vector3()).length() || 10 };
  }

  /**
   * Moves the bodies.
   * @param {Instant} instant
   */
  place({ poses }) {
    this.stage.bodies.forEach(({ slot }, index) => slot && setPose(this.anchors[index], poses, slot));
    for (const craft of this.#crafts.values()) craft.place(poses);
    for (const batch of this.#batches) if (batch.moves) batch.place();
    for (const { figure, carrier } of this.zones) figure.copy(this.anchors[carrier], false);
  }

  /**
   * Adds all that depends on where the camera is.
   * @param {Instant} instant
   * @param {Rig} rig
   */
  dress({ state, clock }, rig) {
    const { anchors } = this;
    const sprites = this.#sprites;
    this.#root.position.copy(rig.eye).negate();
    this.#scenery.visible = state.debug === 0;
    seconds.value = state.time % 1000;
    this.#light(rig);
    this.rods.place(anchors, rig.eye);

    sprites.begin(rig.eye, rig.camera.quaternion);
    for (const detail of state.crafts ?? []) {
      this.#crafts.get(detail.body)?.dress(detail, anchors[detail.body], sprites, state.tick, Math.max(clock - this.#clock, 0));
    }
    for (const puff of state.puffs ?? []) drawPuff(puff, anchors[puff.on], clock, sprites);
    this.#debug.draw(state.shapes ?? [], anchors, rig, sprites);
    for (const volume of this.volumes) volume.dress(state.time, sprites);
    this.#showHulls(state.debug > 0 ? (state.crafts ?? []).map((detail) => detail.body) : []);
    this.#clock = clock;
  }

  /** @param {Rig} rig */
  #light({ eye, distance }) {
    const heights = this.#grounds.map((ground) => Math.abs(ground.follow(eye)));
    const height = heights.length ? Math.min(...heights) : 0;
    this.studio.setWeather(this.stage.space, this.#grounds.some((ground) => !ground.wet), 1700 + 22 * height + 8 * distance);
    const zone = this.zones.find(({ figure, size }) => figure.position.distanceTo(eye) < Math.hypot(...size) / 2);
    const reach = 2 ** Math.round(Math.log2(Math.min(12 * distance, 110 + 1.5 * distance)));
    this.studio.aimShadows(reach, (zone?.figure.position.clone() ?? new Vector3()).sub(eye));
  }

  /** @param {number[]} crafts */
  #showHulls(crafts) {
    for (const hull of this.#hulls.values()) hull.visible = false;
    for (const index of crafts) {
      const hull = this.#hulls.get(index) ?? outline(this.#piecesOf(this.stage.bodies[index].shape)[0].geometry, '#ffffff', 0.7);
      if (!hull.parent) this.#root.add(hull);
      this.#hulls.set(index, hull);
      hull.position.copy(this.anchors[index].position);
      hull.quaternion.copy(this.anchors[index].quaternion);
      hull.visible = true;
    }
  }

  leave() {
    this.#all.removeFromParent();
    return this;
  }

  /** Frees what the GPU holds. */
  dispose() {
    this.#all.traverse((object) => {
      if (object instanceof InstancedMesh) object.dispose();
      if (object instanceof Mesh || object instanceof LineSegments) {
        object.geometry.dispose();
        object.material.dispose();
      }
    });
  }
}
