import { Box3, Vector3 } from 'three';
import { byId } from './dom.js';
import { centreLine } from './geometry.js';
import { craftColor } from './palette.js';
/** @import { Stage } from './messages.js' */
/** @import { World } from './world.js' */

/** The first road from above, with a dot for each craft. */
export class Minimap {
  /** @param {Stage} stage */
  constructor(stage) {
    const canvas = /** @type {HTMLCanvasElement} */ (byId('map'));
    const road = stage.bodies.find((body) => stage.shapes[body.shape].line);
    canvas.hidden = !road;
    this.pen = road && canvas.getContext('2d');
    this.side = canvas.width;
    this.dots = stage.bodies.flatMap((body, index) => body.craft ? [{ index, color: craftColor(stage, index) }] : []);

    const line = road ? centreLine(road, stage.shapes[road.shape]).map((section) => section.at) : [];
    const bounds = new Box3().setFromPoints(line);
    const size = bounds.getSize(new Vector3());
    this.middle = bounds.getCenter(new Vector3());
    this.scale = 0.88 * this.side / Math.max(size.x, size.z);
    this.outline = new Path2D();
    for (const point of line) this.outline.lineTo(...this.#onMap(point));
    this.outline.closePath();
  }

  /**
   * @param {Vector3} point
   * @returns {[number, number]}
   */
  #onMap({ x, z }) {
    return [this.side / 2 + (x - this.middle.x) * this.scale, this.side / 2 + (z - this.middle.z) * this.scale];
  }

  /**
   * @param {World} world
   * @param {number} focus
   */
  draw(world, focus) {
    const { pen } = this;
    if (!pen) return;
    const stroke = (/** @type {Path2D} */ path, /** @type {string} */ color, /** @type {number} */ width) => {
      Object.assign(pen, { strokeStyle: color, lineWidth: width, lineJoin: 'round' });
      pen.stroke(path);
    };
    pen.clearRect(0, 0, this.side, this.side);
    stroke(this.outline, '#0d1420a0', 18);
    stroke(this.outline, '#f2f6fb', 6);
    for (const { index, color } of this.dots.toSorted((a, b) => Number(a.index === focus) - Number(b.index === focus))) {
      const dot = new Path2D();
      dot.arc(...this.#onMap(world.anchors[index].position), index === focus ? 12 : 8, 0, 2 * Math.PI);
      stroke(dot, '#0d1420', 5);
      pen.fillStyle = color;
      pen.fill(dot);
    }
  }
}
