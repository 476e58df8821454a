import { DoubleSide, MeshStandardMaterial, Vector3 } from 'three';
import { noise } from './noise.js';
/** @import { MeshStandardMaterialParameters } from 'three' */

/** Every pattern repeats within this many metres, so an endless plane can wrap its coordinates. */
export const PATTERN_PERIOD = 16000;
export const seconds = { value: 0 };

const helpers = /* glsl */`
  uniform sampler2D noise;
  uniform float seconds;
  varying vec3 place, facing;
  varying vec4 marking;

  // The part of a pixel that lines of some width, at each whole x, cover.
  float lines(float x, float width) {
    float blur = max(fwidth(x), 1e-5);
    vec2 ends = x + 0.5 * width + vec2(0.5, -0.5) * blur;
    vec2 covered = floor(ends) * width + min(fract(ends), width);
    return clamp((covered.x - covered.y) / blur, 0.0, 1.0);
  }
  float grid(vec2 p, float width) { return max(lines(p.x, width), lines(p.y, width)); }
  float between(float low, float high, float x) {
    float blur = max(fwidth(x), 1e-5);
    return clamp((min(x + 0.5 * blur, high) - max(x - 0.5 * blur, low)) / blur, 0.0, 1.0);
  }
  float chequer(vec2 p) { return abs(lines(p.x * 0.5 + 0.25, 0.5) - lines(p.y * 0.5 + 0.25, 0.5)); }
  vec2 onFace() {
    vec3 n = abs(facing);
    return n.y > 0.99 * max(n.x, n.z) ? place.xz : n.x > n.z ? place.zy : place.xy;
  }`;

/**
 * GLSL that changes color, which starts as the body's, and may change glow and normal.
 * Place and facing are in the shape's frame.
 */
const PATTERNS = {
  paint: '',
  prop: 'color *= 0.88 + 0.24 * texture2D(noise, onFace() * 0.25).r;',
  ball: 'color *= 1.0 - 0.3 * step(0.0, place.x * place.y * place.z);', // so that spin shows
  block: `
    vec2 p = onFace();
    color *= (0.9 + 0.2 * texture2D(noise, p / 16.0).r) * (1.0 - 0.16 * grid(p / 2.0, 0.015));`,
  floor: `
    vec2 p = onFace();
    color *= (0.86 + 0.16 * texture2D(noise, p / 64.0).r + 0.08 * chequer(p / 10.0));
    color = mix(color, vec3(0.85), 0.22 * grid(p, 0.025) + 0.5 * grid(p / 10.0, 0.008));`,
  land: `
    vec2 p = onFace();
    vec4 far = texture2D(noise, p / 1000.0), near = texture2D(noise, p / 64.0), grain = texture2D(noise, p / 4.0);
    color *= mix(vec3(0.72, 0.73, 0.76), vec3(1.25, 1.12, 0.92), smoothstep(0.3, 0.7, far.r * 0.65 + near.g * 0.35));
    color *= 0.62 + 0.3 * near.r + 0.36 * grain.b;`,
  water: `
    vec2 p = onFace();
    vec2 slope = texture2D(noise, p / 16.0 + seconds * vec2(0.012, 0.02)).rg + texture2D(noise, p / 64.0 - seconds * 0.008).ba - 1.0;
    vec4 swell = texture2D(noise, p * vec2(1.0, 2.0) / 1000.0 + seconds * 0.001);
    slope *= 1.0 - smoothstep(0.05, 1.2, length(fwidth(p))); // from afar, ripples would show that they repeat
    slope += (swell.rg + texture2D(noise, p.yx * vec2(3.0, 1.0) / 1600.0).ba - 1.0) * 0.3;
    normal = normalize(normal + mat3(viewMatrix) * vec3(slope.x, 0.0, slope.y) * 0.42);
    color *= 0.3 + 0.5 * swell.b + 0.5 * texture2D(noise, p / 8000.0).r;
    float crests = texture2D(noise, p * vec2(1.0, 2.5) / 160.0 + seconds * 0.004).g * 0.6 + swell.a * 0.4;
    color = mix(color * (0.6 + 0.8 * crests), vec3(0.75), 0.6 * smoothstep(0.65, 0.72, crests));`,
  road: `
    float along = marking.x, inside = marking.y, bend = smoothstep(0.004, 0.006, marking.w);
    color *= 0.7 + 0.3 * texture2D(noise, place.xz / 2.0).r + 0.45 * texture2D(noise, vec2(along / 400.0, inside / 12.0)).g;
    vec3 white = vec3(0.82), kerb = mix(white, vec3(0.7, 0.03, 0.03), lines(along / 6.0, 0.5));
    color = mix(color, white, between(1.35, 1.6, inside) + 0.8 * between(-0.11, 0.11, marking.z) * lines(along / 14.0, 0.4));
    color = mix(color, mix(color * 0.6, kerb, bend), between(-9.0, 1.2, inside));
    color = mix(color, vec3(0.02 + 0.8 * chequer(vec2(along, marking.z))), between(0.0, 3.0, along));`,
  wall: `
    float along = marking.x, height = marking.y;
    color = mix(vec3(0.74, 0.77, 0.8), vec3(0.02, 0.1, 0.36), lines((along + height) / 32.0, 0.5));
    color *= (1.0 - 0.5 * lines(along / 4.0, 0.012)) * (1.0 - 0.7 * between(-9.0, 0.16, height));
    float strip = between(0.78, 0.92, height / marking.z);
    color *= 1.0 - strip;
    glow += strip * vec3(0.1, 0.9, 1.4);`,
  ship: `
    vec2 p = onFace();
    float plate = textureLod(noise, floor(p / vec2(4.0, 8.0)) * 0.37, 0.0).r;
    color *= (0.72 + 0.3 * plate + 0.26 * texture2D(noise, p / 32.0).g) * (1.0 - 0.35 * grid(p / vec2(4.0, 8.0), 0.015));
    if (facing.y > 0.999 && abs(place.y) < 0.25) {
      color *= 0.5;
      float lane = abs(place.x);
      color = mix(color, vec3(0.8), between(6.8, 7.15, lane) + between(-1.0, 0.2, lane) * lines(place.z / 10.0, 0.55));
      color = mix(color, vec3(0.9, 0.55, 0.03), between(7.6, 8.3, lane) * lines((place.z + lane) / 2.0, 0.5));
    } else if (abs(facing.y) < 0.1) {
      float window = lines(p.y / 5.4, 0.16) * lines(p.x / 1.5, 0.75) * step(2.0, place.y);
      color *= 1.0 - 0.9 * window;
      glow += window * vec3(0.05, 0.3, 0.45);
    }`,
};

/** @typedef {keyof typeof PATTERNS} Pattern */

/** @type {Partial<Record<Pattern, MeshStandardMaterialParameters>>} */
const FINISHES = {
  paint: { roughness: 0.32, metalness: 0.25 },
  prop: { roughness: 0.6 },
  ball: { roughness: 0.35 },
  land: { roughness: 1 },
  water: { roughness: 0.16 },
  road: { roughness: 0.75 },
  ship: { roughness: 0.6, metalness: 0.15 },
};

/**
 * A lit material with a pattern fixed to the shape, which needs no texture coordinates.
 * @param {Pattern} pattern
 * @param {MeshStandardMaterialParameters} [more]
 */
export function patterned(pattern, more) {
  const material = new MeshStandardMaterial({ roughness: 0.85, side: DoubleSide, ...FINISHES[pattern], ...more });
  const shift = new Vector3();
  const marked = pattern === 'road' || pattern === 'wall';
  material.customProgramCacheKey = () => pattern;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { noise, seconds, shift: { value: shift } });
    shader.vertexShader = shader.vertexShader.replace('void main() {', `
      uniform vec3 shift;
      varying vec3 place, facing;
      varying vec4 marking;
      ${marked ? 'attribute vec4 paint;' : 'const vec4 paint = vec4(0.0);'}
      void main() {
        place = position + shift, facing = normal, marking = paint;`);
    shader.fragmentShader = shader.fragmentShader.replace('void main() {', `${helpers}\nvoid main() {`)
      .replace('#include <emissivemap_fragment>', `{
        vec3 color = diffuseColor.rgb, glow = totalEmissiveRadiance;
        ${PATTERNS[pattern]}
        diffuseColor.rgb = color, totalEmissiveRadiance = glow;
      }`);
  };
  return Object.assign(material, { shift });
}
