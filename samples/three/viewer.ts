import {
  CanvasTexture,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  RepeatWrapping,
  Scene,
  SRGBColorSpace,
  Vector3,
  type Vector3Tuple,
  WebGLRenderer,
} from 'three';
import { byId, element } from '../shared/dom.ts';

const [WIDTH, HEIGHT] = [800, 450];
const SKY = '#cfe3ee';
const FLOOR_SIZE = 80;
const TILE_PAIR = 2;
const SUN = new Vector3(-4, 8, 5);

/** A step longer than this, as after a hidden tab, is cut short. */
const LONGEST_STEP = 0.25;

function createFloor(): Mesh {
  const canvas = element('canvas', { width: 256, height: 256 });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  for (const tile of [0, 1, 2, 3]) {
    context.fillStyle = tile % 3 ? '#dcd6c8' : '#e8e3d7';
    context.fillRect((tile % 2) * 128, (tile >> 1) * 128, 128, 128);
  }
  const map = Object.assign(new CanvasTexture(canvas), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    colorSpace: SRGBColorSpace,
  });
  map.repeat.setScalar(FLOOR_SIZE / TILE_PAIR);
  const floor = new Mesh(
    new PlaneGeometry(FLOOR_SIZE, FLOOR_SIZE).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ map }),
  );
  return Object.assign(floor, { receiveShadow: true });
}

/** A three.js renderer in the page's `#stage`, with a sun and an endless floor. */
export class Viewer {
  readonly world = new Scene();
  readonly #camera = new PerspectiveCamera(32, WIDTH / HEIGHT, 0.1, 60);
  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly #sun = new DirectionalLight('#fff4e0', 2);
  readonly #floor = createFloor();

  constructor() {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(WIDTH, HEIGHT, false);
    this.#renderer.shadowMap.enabled = this.#sun.castShadow = true;
    Object.assign(this.#sun.shadow.camera, { left: -8, right: 8, top: 8, bottom: -8, far: 30 });
    this.#sun.shadow.mapSize.setScalar(1024);
    this.world.background = new Color(SKY);
    this.world.fog = new Fog(SKY, 10, 34);
    this.world.add(this.#floor, this.#sun, this.#sun.target, new HemisphereLight('#eef5ff', '#b9ad98', 1.7));
    byId('stage').append(this.#renderer.domElement);
  }

  /** Points the camera at a place from an offset. The sun and the floor come along. */
  look(at: readonly number[], from: Vector3Tuple): void {
    const focus = this.#sun.target.position.fromArray(at);
    this.#sun.position.copy(focus).add(SUN);
    this.#floor.position.copy(focus).setY(0).divideScalar(TILE_PAIR).round().multiplyScalar(TILE_PAIR);
    this.#camera.position.set(...from).add(focus);
    this.#camera.lookAt(focus);
  }

  /** Calls `update` with the seconds since the last frame, then draws. */
  run(update: (delta: number) => void): void {
    let last: number | undefined;
    this.#renderer.setAnimationLoop((now) => {
      update(Math.min(Math.max(now - (last ?? now), 0) / 1000, LONGEST_STEP));
      last = now;
      this.#renderer.render(this.world, this.#camera);
    });
  }
}
