import { basename, dirname, resolve } from 'node:path';
import { type AnimationTree, type Asset, parseAsset, type Scene } from 'animtree';
import { type Case, readCase } from '../../cli/trace/case.ts';
import { untag } from '../../cli/trace/channels.ts';
import { stringifyAsset } from '../../importers/index.ts';
import { convertFile } from '../../importers/node.ts';

/** Copies start this many seconds apart, so that they do not all read the same keys. */
export const STAGGER = 0.0371;

export interface Character {
  readonly scene: Scene;
  readonly tree: AnimationTree;
}

/** A case whose actions set the parameters of one tree, which then plays on steadily. */
export class Workload {
  readonly name: string;
  readonly testCase: Case;
  readonly projectFolder: string;
  readonly text: string;
  readonly asset: Asset;

  private constructor(name: string, testCase: Case, projectFolder: string, text: string) {
    this.name = name;
    this.testCase = testCase;
    this.projectFolder = projectFolder;
    this.text = text;
    this.asset = this.load();
  }

  static async read(file: string): Promise<Workload> {
    const testCase = readCase(file);
    const projectFolder = resolve(dirname(file), testCase.project);
    const { asset } = await convertFile(testCase.scene, { projectFolder });
    return new Workload(basename(file, '.case.json'), testCase, projectFolder, stringifyAsset(asset));
  }

  load(): Asset {
    return parseAsset(JSON.parse(this.text), { onWarning() {} });
  }

  spawn(copy: number, asset: Asset = this.asset): Character {
    const scene = asset.instantiate();
    const tree = scene.tree(this.testCase.mixers[0]);
    tree.active = true;
    for (const action of this.testCase.actions)
      if ('set' in action) tree.set(action.set.split(':')[1], untag(action.value));
    tree.advance(0);
    tree.advance(copy * STAGGER);
    return { scene, tree };
  }

  crowd(count: number): AnimationTree[] {
    return Array.from({ length: count }, (_, copy) => this.spawn(copy).tree);
  }
}

export function advanceAll(trees: readonly AnimationTree[]): void {
  for (let i = 0; i < trees.length; i++) trees[i].advance(1 / 60);
}
