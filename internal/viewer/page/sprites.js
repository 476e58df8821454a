import {
  DoubleSide, InstancedBufferAttribute, InstancedMesh, Matrix4, PlaneGeometry, Quaternion, ShaderMaterial, Vector3,
} from 'three';
/** @import { Color } from 'three' */

const CAPACITY = 4096;
const LAY_FLAT = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), -Math.PI / 2);
const matrix = new Matrix4();
const place = new Vector3();
const size = new Vector3();

const vertexShader = /* glsl */`
  attribute vec4 tint;
  varying vec4 color;
  varying vec2 corner;
  void main() {
    color = tint, corner = position.xy;
    gl_Position = projectionMatrix * viewMatrix * instanceMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = /* glsl */`
  varying vec4 color;
  varying vec2 corner;
  void main() {
    float inside = max(1.0 - dot(corner, corner), 0.0);
    gl_FragColor = color * inside * inside * inside;
  }`;

/** Soft discs of light and dust, listed afresh for each picture and drawn in one call. */
export class Sprites {
  #tints = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);
  #eye = new Vector3();
  #facing = new Quaternion();
  /** Belongs at the origin, with the camera. */
  mesh = Object.assign(new InstancedMesh(
    new PlaneGeometry(2, 2).setAttribute('tint', this.#tints),
    new ShaderMaterial({ vertexShader, fragmentShader, transparent: true, premultipliedAlpha: true, depthWrite: false, side: DoubleSide, forceSinglePass: true }),
    CAPACITY), { frustumCulled: false, renderOrder: 2 });

  /**
   * @param {Vector3} eye
   * @param {Quaternion} facing the camera's rotation
   */
  begin(eye, facing) {
    this.#eye = eye;
    this.#facing = facing;
    this.mesh.count = 0;
    this.#tints.needsUpdate = this.mesh.instanceMatrix.needsUpdate = true;
  }

  /** @type {(at: Vector3, radius: number, color: Color, strength: number) => void} */
  glow(at, radius, color, strength) {
    this.#add(at, this.#facing, radius, color, strength, 0.3 * strength); // a little cover keeps its hue by day
  }

  /** @type {(at: Vector3, radius: number, color: Color, opacity: number) => void} */
  dust(at, radius, color, opacity) {
    this.#add(at, this.#facing, radius, color, opacity, opacity);
  }

  /**
   * Light that lies flat in some frame.
   * @type {(at: Vector3, frame: Quaternion, radius: number, color: Color, strength: number) => void}
   */
  pool(at, frame, radius, color, strength) {
    this.#add(at, frame.clone().multiply(LAY_FLAT), radius, color, strength, 0);
  }

  /** @type {(at: Vector3, rotation: Quaternion, radius: number, color: Color, strength: number, cover: number) => void} */
  #add(at, rotation, radius, { r, g, b }, strength, cover) {
    const i = this.mesh.count;
    if (i === CAPACITY || !(strength > 0)) return;
    this.mesh.setMatrixAt(i, matrix.compose(place.subVectors(at, this.#eye), rotation, size.setScalar(radius)));
    this.#tints.setXYZW(i, r * strength, g * strength, b * strength, cover);
    this.mesh.count++;
  }
}
