import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from 'three';

const SIDE = 256;

/**
 * A repeatable number from 0 to 1.
 * @param {number} index
 * @param {number} [stream]
 */
export function random(index, stream = 0) {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(stream + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ bits >>> 15, 0x2c1b3c6d);
  bits = Math.imul(bits ^ bits >>> 12, 0x297a2d39);
  return ((bits ^ bits >>> 15) >>> 0) / 2 ** 32;
}

/**
 * Smooth noise from 0 to 1 that repeats in both directions.
 * @param {number} x from 0 to under cells
 * @param {number} y
 * @param {number} cells to a repeat
 * @param {number} stream
 */
export function smoothNoise(x, y, cells, stream) {
  const left = Math.floor(x), right = (left + 1) % cells;
  const top = Math.floor(y) * cells, bottom = (top + cells) % (cells * cells);
  const across = MathUtils.smoothstep(x % 1, 0, 1);
  return MathUtils.lerp(
    MathUtils.lerp(random(top + left, stream), random(top + right, stream), across),
    MathUtils.lerp(random(bottom + left, stream), random(bottom + right, stream), across),
    MathUtils.smoothstep(y % 1, 0, 1));
}

function makeNoise() {
  const texels = new Uint8Array(4 * SIDE * SIDE);
  for (let i = 0; i < texels.length; i++) {
    const [x, y] = [(i >> 2) % SIDE / SIDE, Math.floor((i >> 2) / SIDE) / SIDE];
    let sum = 0;
    for (let cells = 8, weight = 0.516; cells < SIDE; cells *= 2, weight /= 2) {
      sum += weight * smoothNoise(x * cells, y * cells, cells, cells + i % 4);
    }
    texels[i] = 255 * sum;
  }
  return Object.assign(new DataTexture(texels, SIDE, SIDE), {
    wrapS: RepeatWrapping, wrapT: RepeatWrapping, magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true, needsUpdate: true,
  });
}

/** Four channels of tiling fractal noise, from which every texture is made. */
export const noise = { value: makeNoise() };
