import { Box3, BoxGeometry, Group, Mesh, MeshLambertMaterial, Vector3 } from 'three';
import { VAULT } from './clips.ts';

const WIDTH = 1.8;
const RUN_UP = 4.5;
const CAP = 0.06;

/** Three low boxes and a wall, in a row along z. */
export class Course {
  readonly boxes: Box3[] = [];
  readonly view = new Group();
  /** Where the runner starts again. */
  end = 0;
  readonly #shape = new BoxGeometry();
  readonly #paints = ['#4fb3a5', '#7c8fd6', '#f3efe6'].map((color) => new MeshLambertMaterial({ color }));

  build(lastLength: number, wallHeight: number): void {
    const sizes = [...[0.5, 1.3, lastLength].map((length) => [length, VAULT.height]), [4, wallHeight]];
    this.boxes.length = 0;
    this.view.clear();
    this.end = RUN_UP;
    for (const [length, height] of sizes) {
      const box = new Box3(new Vector3(-WIDTH / 2, 0, this.end), new Vector3(WIDTH / 2, height, this.end + length));
      const [body, cap] = [box.clone(), box.clone()];
      body.max.y = cap.min.y = height - CAP;
      this.boxes.push(box);
      this.view.add(this.#mesh(body, height > VAULT.height ? 1 : 0), this.#mesh(cap, 2));
      this.end += length + RUN_UP;
    }
    this.end += RUN_UP;
  }

  #mesh(box: Box3, paint: number): Mesh {
    const mesh = Object.assign(new Mesh(this.#shape, this.#paints[paint]), { castShadow: true, receiveShadow: true });
    box.getCenter(mesh.position);
    box.getSize(mesh.scale);
    return mesh;
  }
}
