import { BackSide, Color, Mesh, ShaderMaterial, SphereGeometry, Vector3 } from 'three';
import { noise } from './noise.js';

/** Toward the sun. */
export const SUN = new Vector3(-0.62, 0.6, 0.28).normalize();
export const HAZE = new Color('#c6dcec');

const vertexShader = /* glsl */`
  varying vec3 direction;
  void main() {
    direction = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position * 1e4, 1.0)).xyww;
    gl_Position.z *= 0.999999;
  }`;

const fragmentShader = /* glsl */`
  uniform sampler2D noise;
  uniform vec3 sun, haze;
  uniform bool space, hills;
  varying vec3 direction;

  vec3 stars(vec3 d) {
    vec3 cell = floor(d * 160.0);
    float luck = fract(sin(dot(cell, vec3(12.99, 78.23, 37.72))) * 43758.5);
    float star = smoothstep(0.975, 1.0, luck) * (1.0 - smoothstep(0.0, 0.36, length(d * 160.0 - cell - 0.5)));
    vec4 dust = textureLod(noise, d.xz * 0.21 + d.y * vec2(0.17, -0.13), 0.0);
    float band = exp(-9.0 * pow(dot(d, vec3(0.5, 0.8, 0.33)), 2.0));
    return vec3(0.002, 0.003, 0.009) + star + band * dust.r * dust.r * vec3(0.07 * dust.g, 0.03, 0.11);
  }

  vec3 ridge(vec3 color, vec3 d, float row, float height, vec3 rock) {
    float bearing = atan(d.x, d.z) / 6.2831853;
    float top = height * (textureLod(noise, vec2(bearing * 2.0, row), 0.0).r - 0.28);
    return mix(color, mix(haze, rock, smoothstep(0.0, height * 0.3, d.y)), 1.0 - smoothstep(top - 0.001, top + 0.001, d.y));
  }

  vec3 daylight(vec3 d) {
    float up = max(d.y, 0.0);
    vec3 color = mix(haze, vec3(0.17, 0.42, 0.83), 1.0 - exp(-7.0 * up));
    color = mix(color, vec3(0.04, 0.17, 0.58), smoothstep(0.15, 0.9, up));
    vec2 overhead = d.xz / (up + 0.14) * 0.085;
    float cloud = texture2D(noise, overhead).r * 0.85 + texture2D(noise, overhead * 4.0).g * 0.15;
    float shade = smoothstep(-0.05, 0.08, texture2D(noise, overhead + sun.xz * 0.012).r - cloud);
    vec3 lit = mix(vec3(1.0, 0.99, 0.97), vec3(0.66, 0.73, 0.84), shade * 0.8);
    color = mix(color, lit, smoothstep(0.53, 0.68, cloud) * smoothstep(0.01, 0.14, up) * 0.92);
    if (hills) color = ridge(ridge(color, d, 0.2, 0.17, vec3(0.36, 0.51, 0.7)), d, 0.7, 0.085, vec3(0.27, 0.42, 0.52));
    #ifdef LIGHTING
      color = mix(color * 0.55 + vec3(0.3, 0.27, 0.22), vec3(0.26, 0.25, 0.22), 1.0 - smoothstep(-0.2, 0.0, d.y));
    #else
      color = mix(color, vec3(0.2, 0.33, 0.5), smoothstep(0.02, 0.9, -d.y));
    #endif
    return color;
  }

  void main() {
    vec3 d = normalize(direction);
    float toward = max(dot(d, sun), 0.0);
    vec3 color = space ? stars(d) : daylight(d) + vec3(1.0, 0.85, 0.6) * 0.3 * pow(toward, 24.0);
    color += vec3(1.0, 0.92, 0.75) * (pow(toward, 500.0) + 2.0 * smoothstep(0.9994, 0.9997, toward));
    gl_FragColor = vec4(color, 1.0);
    #include <colorspace_fragment>
  }`;

/**
 * A dome at infinity, with the sun and clouds, or stars.
 * @param {boolean} lighting whether it is to light the scene, with dull ground below, and not to be seen
 */
export function makeSky(lighting) {
  const sky = new Mesh(new SphereGeometry(1, 24, 12), new ShaderMaterial({
    vertexShader, fragmentShader, side: BackSide, depthWrite: false, defines: lighting ? { LIGHTING: 1 } : {},
    uniforms: { noise, sun: { value: SUN }, haze: { value: HAZE }, space: { value: false }, hills: { value: false } },
  }));
  return Object.assign(sky, { frustumCulled: false, renderOrder: 1 }); // after what hides it
}
