import { CylinderGeometry, InstancedMesh, Object3D, Vector3 } from 'three';
import { patterned } from './materials.js';
/** @import { Rod } from './messages.js' */

const UP = new Vector3(0, 1, 0);

/** The links that show joints. */
export class Rods {
  /** @param {Rod[]} rods */
  constructor(rods) {
    this.rods = rods;
    const geometry = new CylinderGeometry(1, 1, 1, 8).translate(0, 0.5, 0);
    /** Belongs at the origin, with the camera. */
    this.mesh = Object.assign(new InstancedMesh(geometry, patterned('paint', { color: '#20252c' }), rods.length),
      { castShadow: true, frustumCulled: false, visible: rods.length > 0 });
  }

  /**
   * @param {Object3D[]} anchors
   * @param {Vector3} eye
   */
  place(anchors, eye) {
    const rod = new Object3D();
    this.rods.forEach((ends, i) => {
      const [from, to] = ends.map(({ body, at }) => body < 0 ? new Vector3(...at) : new Vector3(...at).applyMatrix4(anchors[body].matrix));
      const length = from.distanceTo(to);
      const radius = 0.015 * Math.sqrt(length);
      rod.position.subVectors(from, eye);
      rod.quaternion.setFromUnitVectors(UP, to.sub(from).normalize());
      rod.scale.set(radius, length, radius);
      rod.updateMatrix();
      this.mesh.setMatrixAt(i, rod.matrix);
    });
    this.mesh.instanceMatrix.needsUpdate = true;
  }
}
