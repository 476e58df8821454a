import {
  DirectionalLight, FogExp2, NeutralToneMapping, PerspectiveCamera, PMREMGenerator, Scene, Vector3, WebGLRenderer,
} from 'three';
import { noise } from './noise.js';
import { HAZE, makeSky, SUN } from './sky.js';

/** The renderer, with the sky, the sun and its shadows. */
export class Studio {
  scene = new Scene();
  camera = new PerspectiveCamera(58);
  #sky = makeSky(false);
  #sun = new DirectionalLight('#fff1dc', 2.7);
  #fog = new FogExp2(HAZE, 0);

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const fine = (new URLSearchParams(location.search).get('quality') ?? (hasGPU() ? 'high' : 'low')) !== 'low';
    const renderer = this.renderer = new WebGLRenderer({ canvas, antialias: fine, powerPreference: 'high-performance' });
    renderer.toneMapping = NeutralToneMapping;
    renderer.shadowMap.enabled = true;
    noise.value.anisotropy = fine ? 8 : 1;

    const lighting = new Scene().add(makeSky(true));
    this.scene.environment = new PMREMGenerator(renderer).fromScene(lighting, 0, 1, 1e5, { size: fine ? 128 : 16 }).texture;
    this.scene.fog = this.#fog;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(fine ? 4096 : 512);
    this.#sun.shadow.radius = 1.6;
    this.scene.add(this.#sky, this.#sun, this.#sun.target);

    const fit = () => {
      renderer.setPixelRatio(fine ? Math.min(devicePixelRatio, 2) : 0.5);
      renderer.setSize(innerWidth, innerHeight, false);
      this.camera.aspect = innerWidth / Math.max(innerHeight, 1);
    };
    addEventListener('resize', fit);
    fit();
  }

  /**
   * @param {boolean} space
   * @param {boolean} hills
   * @param {number} visibility how far one sees through the haze, m
   */
  setWeather(space, hills, visibility) {
    const { uniforms } = this.#sky.material;
    uniforms.space.value = space;
    uniforms.hills.value = hills;
    this.#fog.density = space ? 0 : 1 / visibility;
    this.scene.environmentIntensity = space ? 0.45 : 0.8;
  }

  /**
   * Spends the shadow map on what is ahead of the camera. It moves by whole texels
   * against the ground, or the edges of shadows would crawl.
   * @param {number} reach half its width, m
   * @param {Vector3} ground any point fixed to the ground, from the eye
   */
  aimShadows(reach, ground) {
    const { shadow, target, position } = this.#sun;
    const texel = 2 * reach / shadow.mapSize.x;
    const middle = this.camera.getWorldDirection(target.position).multiplyScalar(0.6 * reach);
    const across = new Vector3(0, 1, 0).cross(SUN).normalize();
    for (const axis of [across, SUN.clone().cross(across)]) {
      middle.addScaledVector(axis, -(middle.clone().sub(ground).dot(axis) % texel));
    }
    position.copy(middle).addScaledVector(SUN, 3 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 5 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2 * texel;
    shadow.bias = -0.4 / shadow.mapSize.x;
  }

  render() {
    this.renderer.render(this.scene, this.camera);
  }
}

function hasGPU() {
  const gl = document.createElement('canvas').getContext('webgl2');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  return !/swiftshader|llvmpipe|software|basic render/i.test(info ? gl?.getParameter(info.UNMASKED_RENDERER_WEBGL) : '');
}
