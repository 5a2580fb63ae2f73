/** What depends on Pixi's version or on its renderer, at both ends of the supported range. */
import { describe, expect, it } from 'vitest';
import { WEBGPU_FLAGS } from '../../scripts/chromium.ts';
import { describeInBrowser } from '../support/browser.ts';
import { PIXI_VERSIONS } from '../support/bundle.ts';
import { checkFilm, openFilmPage } from '../support/films/check.ts';
import { assetOf, openStage, square } from './open.ts';

const ROOT = '[node name="Root" type="Node2D"]';
const GREY = '404040';

const PROJECT = `[display]
window/size/viewport_width=8
window/size/viewport_height=8
window/stretch/mode="canvas_items"
[rendering]
environment/defaults/default_clear_color=Color(0, 0, 1, 1)`;

const skinned = (name, x, weights) =>
  square(
    name,
    '.',
    [x, 0, 6],
    `skeleton = NodePath("../Rig")\nbones = ["Arm", PackedFloat32Array(${weights}), "Arm/Hand", PackedFloat32Array(0, 1, 1, 0)]`,
  );

/** Enough for several render groups. Each covers the one before it but for a sliver, so their order shows. */
const STRIPES = Array.from({ length: 800 }, (_, i) =>
  square(`S${i}`, '.', [i / 25, 0, 40], `color = Color(${+(i < 300)}, ${+(i >= 300 && i < 600)}, ${+(i >= 600)}, 1)`),
);

const files = {
  'large.json': assetOf([ROOT, ...STRIPES].join('\n')),
  'skinned.json': assetOf(`${ROOT}
[node name="Rig" type="Skeleton2D" parent="."]
[node name="Arm" type="Bone2D" parent="Rig"]\nrest = Transform2D(1, 0, 0, 1, 0, 0)
[node name="Hand" type="Bone2D" parent="Rig/Arm"]\nposition = Vector2(6, 0)\nrest = Transform2D(1, 0, 0, 1, 6, 0)
${skinned('Upper', 0, [1, 1, 0, 1])}
${skinned('Lower', 8, [1, 0, 0, 1])}
${square('Plain', '.', [20, 8, 4])}`),
  'window.json': assetOf(
    `${ROOT}
${square('Wide', '.', [-20, -40, 40], 'position = Vector2(100, 0)\ncolor = Color(1, 0, 0, 1)')}
[node name="Camera" type="Camera2D" parent="Wide"]`,
    { 'project.godot': PROJECT },
  ),
  'bright.json': assetOf(`${ROOT}
${square('Plain', '.', [0, 0, 4], 'color = Color(0.2, 0, 0, 1)')}
${square('Bright', '.', [4, 0, 4], 'color = Color(0.2, 0.6, 0, 1)\nmodulate = Color(2, 2, 2, 1)')}`),
  'clipped.json': assetOf(`${ROOT}
${square('Shape', '.', [4, 4, 8], 'clip_children = 2\ncolor = Color(0, 0, 1, 1)')}
${square('Inside', 'Shape', [8, 0, 8], 'color = Color(1, 0, 0, 1)')}
${square('Next', '.', [20, 4, 4], 'color = Color(0, 1, 0, 1)')}`),
  'sparks.json': assetOf(`[node name="Sparks" type="CPUParticles2D"]
gravity = Vector2(0, 0)
scale_amount_min = 8.0
scale_amount_max = 8.0
color = Color(0, 1, 0, 1)`),
  'subtracted.json': assetOf(`[sub_resource type="CanvasItemMaterial" id="m"]\nblend_mode = 2\n${ROOT}
${square('Dark', '.', [0, 0, 4], 'material = SubResource("m")\ncolor = Color(1, 0, 0, 1)')}`),
};

describeInBrowser(
  'a SceneView',
  (open) => {
    describe.each(PIXI_VERSIONS.flatMap((pixi) => [[pixi, 'webgl'] as const, [pixi, 'webgpu'] as const]))(
      'on %s with %s',
      (version, preference) => {
        it('draws colours above white, clips under a filter and in a cached texture, fits a window, and outlasts its context', async () => {
          const page = await openStage(open, { pixi: version, files }, preference);
          const bright = await page.evaluate(async () => (await show('bright.json')) && colorsAt([1, 1], [5, 1]));
          expect(bright).toEqual(['330000', '66ff00']);

          for (const setting of ['plain', 'filtered view', 'filtered stage', 'cached view']) {
            const colors = await page.evaluate(async (setting) => {
              const view = await show('clipped.json', { x: 2, y: 1 });
              stage.filters = setting === 'filtered stage' ? new pixi.AlphaFilter() : null;
              if (setting === 'filtered view') view.filters = new pixi.AlphaFilter();
              if (setting === 'cached view') view.cacheAsTexture(true);
              return colorsAt([6, 12], [13, 5], [14, 5], [13, 4], [22, 5], [25, 8], [21, 5], [26, 8]);
            }, setting);
            expect(colors, setting).toEqual(['0000ff', 'ff0000', GREY, GREY, '00ff00', '00ff00', GREY, GREY]);
          }

          const fitted = await page.evaluate(async () => {
            await show('window.json', { camera: true });
            const onGrey = colorsAt([7, 1], [8, 7], [8, 8]);
            renderer.background.color = 'black';
            const cleared = colorsAt([7, 8], [8, 8], [23, 15], [24, 1]);
            renderer.resize(16, 32);
            const resized = colorsAt([0, 7], [0, 8], [15, 23], [15, 24]);
            renderer.background.color = '#404040';
            renderer.resize(32, 16);
            return [onGrey, cleared, resized];
          });
          expect(fitted).toEqual([
            [GREY, 'ff0000', GREY],
            ['000000', '0000ff', '0000ff', '000000'],
            ['000000', 'ff0000', '0000ff', '000000'],
          ]);

          const banded = await page.evaluate(async () => {
            const view = await show('large.json', { camera: true });
            const before = colorsAt([11, 1], [12, 1], [24, 1]);
            view.scene.node('S400').set('z_index', 1);
            return [...before, ...colorsAt([11, 1], [24, 1])];
          });
          expect(banded).toEqual(['ff0000', '00ff00', '0000ff', 'ff0000', '00ff00']);

          if (preference !== 'webgl') return;
          const subtracted = await page.evaluate(async () => {
            await show('subtracted.json');
            const asset = await pixi.Assets.load('sparks.json');
            stage.addChild(new SceneView({ asset, autoUpdate: false, x: 16, y: 8 })).update(0.1);
            const before = colorsAt([1, 1], [16, 8]);
            const loser = renderer.gl.getExtension('WEBGL_lose_context');
            const heard = (name) =>
              new Promise((done) => renderer.canvas.addEventListener(name, () => setTimeout(done)));
            await Promise.all([heard('webglcontextlost'), loser.loseContext()]);
            await Promise.all([heard('webglcontextrestored'), loser.restoreContext()]);
            return [...before, ...colorsAt([1, 1], [16, 8])];
          });
          expect(subtracted).toEqual(['004040', '00ff00', '004040', '00ff00']);
        });

        it('skins straight into the batch what a new view would show, and nothing while that is off screen', async () => {
          const page = await openStage(open, { pixi: version, files }, preference);
          const outcomes = await page.evaluate(async () => {
            const view = await show('skinned.json', { x: 4, y: 2 });
            const world = stage.addChild(new pixi.Container({ isRenderGroup: true, children: [view] }));
            const set = (path, property, value) => view.scene.node(path).set(property, value);
            const turn = (angle) => set('Rig/Arm/Hand', 'rotation', angle);
            const lower = view.getContainer('Lower');
            const picture = (root) => {
              renderer.render(root);
              return renderer.canvas.toDataURL();
            };
            const steps = {
              first: () => {},
              turned: () => turn(0.4),
              'moved and turned': () => Object.assign(view, { x: 7, y: 3 }) && turn(7.1),
              tinted: () => Object.assign(view, { tint: 0xff0000 }) && turn(0.2),
              stretched: () => set('Rig/Arm', 'scale', [1.3, -1]) || set('Rig/Arm', 'skew', 0.3),
              'off screen': () => Object.assign(view, { x: 900 }) && set('Rig/Arm', 'scale', [1, 1]),
              'still off screen': () => turn(0.9),
              'found by the camera': () => Object.assign(world, { x: -893 }),
              'reaching in': () => Object.assign(world, { x: -700 }) && set('Rig/Arm', 'position', [-190, 0]),
              hidden: () => set('Upper', 'visible', false),
              'turned while hidden': () => turn(0.1),
              shown: () => set('Upper', 'visible', true),
              flattened: () => set('Upper', 'scale', [0, 0]) || turn(0.5),
            };
            const seen = [];
            return Object.entries(steps).map(([name, step]) => {
              const before = `${lower.triangles.positions}`;
              step();
              view.update(0);
              const shown = picture(stage);
              const isDirect = before === `${lower.triangles.positions}`;
              const fresh = new SceneView({ scene: view.scene, x: view.x + world.x, y: view.y, tint: view.tint });
              const isRight = shown === picture(new pixi.Container({ children: [fresh] }));
              fresh.destroy();
              const isNew = seen.push(shown) > 0 && shown !== seen.at(-2);
              return { name, isRight, isDirect, isNew };
            });
          });
          const named = (test) => outcomes.filter(test).map(({ name }) => name);
          expect(named(({ isRight }) => !isRight)).toEqual([]);
          expect(named(({ isNew }) => !isNew)).toEqual(['still off screen']);
          expect(named(({ isDirect }) => isDirect)).toEqual(
            expect.arrayContaining(['turned', 'moved and turned', 'off screen', 'found by the camera']),
          );
        });

        // The newest version on WebGL plays every film elsewhere.
        it.skipIf(version === 'pixi.js' && preference === 'webgl')('shows films as Godot does', async () => {
          const page = await openFilmPage(open, { pixi: version });
          for (const name of ['view/clip-contents', 'window/background', 'window/split'])
            expect(await checkFilm(page, name, preference)).toEqual([]);
        });
      },
    );
  },
  { vite: false, flags: WEBGPU_FLAGS },
);
