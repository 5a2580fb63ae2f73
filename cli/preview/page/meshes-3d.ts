/** Draws a 3D scene's models with the user's own three.js. The page imports this only for a scene that has some. */
import {
  Box3,
  DirectionalLight,
  Group,
  HemisphereLight,
  type Material,
  type Mesh,
  type Object3D,
  OrthographicCamera,
  type SkinnedMesh,
  type Texture,
  Scene as ThreeScene,
  WebGLRenderer,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { Scene, SceneNode } from '../../../src/index.ts';
import { ModelBinding } from '../../../src/three/index.ts';
import type { ModelEntry } from '../protocol.ts';
import type { PreviewCamera } from './camera.ts';
import { type OrbitView, worldMatrix } from './orbit-view.ts';

interface ShownModel {
  node: SceneNode;
  binding: ModelBinding;
  rootScale: number;
}

/** How far in front of and behind the origin things are drawn. */
const DEPTH = 2000;

let renderer: WebGLRenderer | undefined;

function isShown(node: SceneNode | null): boolean {
  return !node?.isClass('Node3D') || (node.get<boolean>('visible') && isShown(node.getParent()));
}

/** A binding shows only what has been written, and the scene's file may have hidden parts of the model too. */
function writeVisibility(node: SceneNode): void {
  if (node.isClass('Node3D')) node.set('visible', node.get('visible'));
  for (const child of node.getChildren()) writeVisibility(child);
}

function freeOnGpu(model: Object3D): void {
  for (const { geometry, material } of model.getObjectsByProperty('isMesh', true) as Mesh[]) {
    const materials: Material[] = [material].flat();
    const textures: Texture[] = materials.flatMap(Object.values).filter((value) => value?.isTexture);
    for (const resource of [geometry, ...materials, ...textures]) resource.dispose();
  }
}

export class Meshes3D {
  readonly #entries: readonly ModelEntry[];
  readonly #files: ReadonlyMap<string, Object3D>;
  readonly #warn: (message: string) => void;
  readonly #renderer: WebGLRenderer;
  readonly #world = new ThreeScene();
  readonly #models = new Group();
  readonly #camera = new OrthographicCamera();
  #shown: ShownModel[] = [];

  private constructor(entries: readonly ModelEntry[], files: Map<string, Object3D>, warn: (message: string) => void) {
    renderer ??= new WebGLRenderer({ alpha: true, antialias: true });
    this.#renderer = renderer;
    this.#entries = entries;
    this.#files = files;
    this.#warn = warn;
    const lamp = new DirectionalLight(0xffffff, 2);
    lamp.position.set(-1, 2, 3);
    this.#world.add(this.#models, this.#camera.add(lamp), new HemisphereLight(0xffffff, 0x667088, 1.6));
  }

  /** A model that cannot be loaded is reported, and the others are drawn. */
  static async load(entries: readonly ModelEntry[], warn: (message: string) => void): Promise<Meshes3D> {
    const files = new Map<string, Object3D>();
    const load = async ({ url, path }: ModelEntry): Promise<void> => {
      try {
        files.set(url, (await new GLTFLoader().loadAsync(url)).scene);
      } catch (error) {
        warn(`The meshes of ${path} are not drawn: ${(error as Error).message}`);
      }
    };
    await Promise.all(Array.from(new Map(entries.map((entry) => [entry.url, entry])).values(), load));
    return new Meshes3D(entries, files, warn);
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.domElement;
  }

  get isEmpty(): boolean {
    return this.#shown.length === 0;
  }

  /** Has a new copy of each model follow the scene, in place of any earlier ones. */
  show(scene: Scene): void {
    this.#clear();
    writeVisibility(scene.node());
    for (const { node, url, path, rootScale } of this.#entries) {
      const file = this.#files.get(url);
      if (!file) continue;
      const model = clone(file);
      try {
        const binding = new ModelBinding(scene, model, { root: node, rootScale });
        this.#shown.push({ node: scene.node(node), binding, rootScale });
      } catch (error) {
        this.#warn(`The meshes of ${path} are not drawn: ${(error as Error).message}`);
        continue;
      }
      model.matrixAutoUpdate = false;
      // A skinned mesh's bounds are those of its first pose.
      model.traverse((object) => Object.assign(object, { frustumCulled: false }));
      this.#models.add(model);
    }
  }

  /** The corners of a box around the models. */
  corners(): number[][] {
    this.#pose();
    const box = new Box3().setFromObject(this.#models);
    const ends = box.isEmpty() ? [] : [box.min, box.max];
    return ends.flatMap(({ x }) => ends.flatMap(({ y }) => ends.map(({ z }) => [x, y, z])));
  }

  /** Looks at them as the bones are looked at, so that those can be drawn over them. */
  draw({ yaw, pitch }: OrbitView, { origin: [x, y], zoom }: PreviewCamera, width: number, height: number): void {
    const [camera, { canvas }] = [this.#camera, this];
    const [wide, high] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== wide || canvas.height !== high) this.#renderer.setSize(wide, high, false);
    Object.assign(camera, { left: -x / zoom, right: (width - x) / zoom, top: y / zoom, bottom: (y - height) / zoom });
    Object.assign(camera, { near: -DEPTH, far: DEPTH }).updateProjectionMatrix();
    camera.rotation.set(-pitch, yaw, 0, 'YXZ');
    this.#pose();
    this.#renderer.render(this.#world, camera);
  }

  dispose(): void {
    this.#clear();
    for (const file of this.#files.values()) freeOnGpu(file);
  }

  #pose(): void {
    for (const { node, binding, rootScale } of this.#shown) {
      const { model } = binding;
      binding.apply();
      model.matrix.fromArray(worldMatrix(node)).scale(model.scale.setScalar(rootScale));
      model.visible = isShown(node);
    }
    this.#models.updateMatrixWorld(true);
  }

  #clear(): void {
    for (const mesh of this.#models.getObjectsByProperty('isSkinnedMesh', true))
      (mesh as SkinnedMesh).skeleton.dispose();
    this.#models.clear();
    this.#shown = [];
  }
}
