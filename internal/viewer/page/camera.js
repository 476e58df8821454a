import { MathUtils, Object3D, Spherical, Vector3 } from 'three';
import { setPose } from './geometry.js';
/** @import { Box3, PerspectiveCamera } from 'three' */
/** @import { Instant } from './playout.js' */

/** @typedef {{position: Vector3, size: number}} Subject */

const RADIANS_A_PIXEL = 0.005;

/**
 * Chases or orbits. The three.js camera stays at the origin and the world moves past
 * it, so that the GPU's single precision is spent on what is near.
 */
export class Rig {
  /** Where the camera is in the world. */
  eye = new Vector3();
  /** From there to what it looks at, m. */
  distance = 10;
  orbiting = false;
  chasing = false;
  #orbit = new Spherical(10, 1.2, 0.6);
  #panned = new Vector3();
  /** @type {Subject} */
  #overview = { position: new Vector3(), size: 10 };
  /** @type {Subject | undefined} */
  #subject;
  #chase = new Object3D();

  /** @param {PerspectiveCamera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /**
   * Sets what to look at when there is no body to follow.
   * @param {Box3} bounds
   */
  survey(bounds) {
    if (bounds.isEmpty()) return;
    this.#overview = { position: bounds.getCenter(new Vector3()), size: bounds.getSize(new Vector3()).length() * 0.4 };
  }

  toggle() {
    this.orbiting = !this.orbiting;
  }

  /**
   * @param {number} right pixels
   * @param {number} down
   */
  swing(right, down) {
    this.orbiting = true;
    this.#orbit.theta -= right * RADIANS_A_PIXEL;
    this.#orbit.phi = MathUtils.clamp(this.#orbit.phi - down * RADIANS_A_PIXEL, 0.02, Math.PI - 0.02);
  }

  /**
   * @param {number} right pixels
   * @param {number} down
   */
  pan(right, down) {
    this.orbiting = true;
    this.#panned.addScaledVector(new Vector3(-right, down, 0).applyQuaternion(this.camera.quaternion), this.distance / innerHeight);
  }

  /** @param {number} notches outward */
  zoom(notches) {
    this.orbiting = true;
    this.#orbit.radius = MathUtils.clamp(this.#orbit.radius * 1.15 ** notches, 0.01, 1e7);
  }

  /**
   * @param {Instant} instant
   * @param {Subject} [subject]
   */
  update({ poses, state }, subject = this.#overview) {
    const { camera } = this;
    if (subject.size !== this.#subject?.size) {
      this.#orbit.radius = 2.4 * subject.size;
      this.#panned.setScalar(0);
    }
    this.#subject = subject;
    this.chasing = state.chase && !this.orbiting;
    if (this.chasing) {
      setPose(this.#chase, poses, 0);
      this.eye.copy(this.#chase.position);
      camera.quaternion.copy(this.#chase.quaternion);
      this.#orbit.setFromVector3(this.eye.clone().sub(subject.position)); // an orbit starts from here
      this.#panned.setScalar(0);
    } else {
      const offset = new Vector3().setFromSpherical(this.#orbit);
      this.eye.copy(subject.position).add(this.#panned).add(offset);
      camera.lookAt(offset.negate());
    }
    this.distance = Math.max(this.#orbit.radius, 0.01);
    camera.near = this.distance / 16;
    camera.far = Math.max(2e5, 100 * this.distance);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /**
   * Moves an element over a point, and says whether that is in front of the camera.
   * @param {HTMLElement} element
   * @param {Vector3} fromEye becomes its place on the screen, from -1 to 1
   */
  pin(element, fromEye) {
    const { x, y, z } = fromEye.project(this.camera);
    element.style.translate = `${(1 + x) * innerWidth / 2}px ${(1 - y) * innerHeight / 2}px`;
    return Math.abs(z) < 1;
  }
}
