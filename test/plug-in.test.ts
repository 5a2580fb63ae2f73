/** A game's own class, with a setter, a signal, a step and a painter, through nothing but the package's exports. */
import './support/pixi.ts';
import { AnimationLibrary, createAsset, type NodeClass, type SceneNode } from 'animtree';
import { Painter, SceneView, type ViewExtra } from 'animtree/pixi';
import { expect, it, vi } from 'vitest';
import { clipOf } from './support/clips.ts';

interface Fuse {
  node: SceneNode;
  isLit: boolean;
}

const fuse: NodeClass<Fuse> = {
  name: 'Fuse2D',
  signals: ['burnt_out'],
  create: (node) => ({ node, isLit: false }),
  properties: {
    length: {
      set({ node }, length: number) {
        const before = node.getStored<number>('length');
        node.setStored('length', Math.max(length, 0));
        if (length <= 0 && before > 0) node.emitSignal('burnt_out');
      },
    },
  },
  methods: { light: (self) => Object.assign(self, { isLit: true }) },
  phase: ({ isLit }) => (isLit ? 'idle' : undefined),
  process: ({ node }, delta) => node.set('length', node.get<number>('length') - 8 * delta),
  serialize(self, archive) {
    self.isLit = archive.value('lit', self.isLit);
  },
};

class FusePainter extends Painter {
  paint(): void {
    const drawing = this.item.drawing().clear();
    drawing.triangles.addQuad(drawing.setTexture(undefined), [0, 0, this.number('length'), 2]);
  }
}

const fuses: ViewExtra = { name: 'fuses', classes: [fuse], painters: { Fuse2D: FusePainter } };

function open() {
  const asset = createAsset([
    { path: 'Fuse', type: 'Fuse2D', properties: { length: 10 } },
    { path: 'Player', type: 'AnimationPlayer' },
  ]);
  const view = new SceneView({ asset, use: [fuses], autoUpdate: false });
  const node = view.scene.node('Fuse');
  const burntOut = vi.fn();
  node.on('burnt_out', burntOut);
  return { view, node, burntOut, drawn: () => view.getContainer('Fuse').getLocalBounds().width };
}

it('steps, signals and draws a class of the game', () => {
  const { view, node, burntOut, drawn } = open();
  view.update(1);
  expect(drawn()).toBe(10);
  node.call('light');
  view.update(0.5);
  expect([drawn(), burntOut.mock.calls.length]).toEqual([6, 0]);
  for (const _ of [1, 2]) view.update(1);
  expect([node.get('length'), burntOut.mock.calls.length]).toEqual([0, 1]);
});

it("sends a track's writes through its setter", () => {
  const { view, node, burntOut } = open();
  const player = view.scene.player();
  player.addAnimationLibrary('', new AnimationLibrary({ snip: clipOf(1, 0, { 'Fuse:length': [10, -10] }) }));
  player.play('snip');
  player.advance(0.75);
  expect([node.get('length'), burntOut.mock.calls.length]).toEqual([0, 1]);
});

it('pauses it with the tree, and keeps its state in a snapshot', () => {
  const [first, second] = [open(), open()];
  first.node.call('light');
  first.view.scene.paused = true;
  first.view.update(1);
  second.view.scene.restore(JSON.parse(JSON.stringify(first.view.scene.snapshot())));
  second.view.scene.paused = false;
  second.view.update(0.25);
  expect([first.drawn(), second.drawn()]).toEqual([10, 8]);
});
