/** What lights and tiles look like is pinned by their films. These are the things that a film does not show. */
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { WEBGPU_FLAGS } from '../../scripts/chromium.ts';
import { describeInBrowser } from '../support/browser.ts';
import { PIXI_VERSIONS } from '../support/bundle.ts';
import { assetOf, openStage, square } from './open.ts';

const RESOURCES = `[sub_resource type="Gradient" id="white"]
colors = PackedColorArray(1, 1, 1, 1, 1, 1, 1, 1)
[sub_resource type="GradientTexture2D" id="glow"]
gradient = SubResource("white")
width = 16
height = 16
[sub_resource type="OccluderPolygon2D" id="wall"]
polygon = PackedVector2Array(12, -9, 12, 30)
closed = false`;

const lamp = (header: string, color = '1, 0, 0') => `[node ${header} type="PointLight2D"]
position = Vector2(8, 8)
texture = SubResource("glow")
color = Color(${color}, 1)
blend_mode = 2
shadow_enabled = true`;

const many = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');
const tiles = (name: string) => readFileSync(new URL(`../films/tiles/${name}`, import.meta.url));
const tileFiles = Object.fromEntries(['tiles.tres', 'prop.tscn', 'atlas.png'].map((name) => [name, tiles(name)]));

const files = {
  ...tileFiles,
  'plain.json': assetOf(`[node name="Room" type="Node2D"]\n${square('Floor', '.', [0, 0, 32])}`),
  'night.json': assetOf(`${RESOURCES}
[node name="Room" type="CanvasModulate"]
color = Color(0, 0, 1, 1)
${square('Floor', '.', [0, 0, 16])}
${many(50, (i) => square(`Far${i}`, '.', [20, 0, 8]))}
[node name="Wall" type="LightOccluder2D" parent="."]
occluder = SubResource("wall")`),
  'glow.json': assetOf(`[sub_resource type="Environment" id="1"]
background_mode = 3
glow_enabled = true
glow_intensity = 9.0
glow_bloom = 1.0
[node name="Air" type="WorldEnvironment"]
environment = SubResource("1")`),
  'lamp.json': assetOf(`${RESOURCES}\n${lamp('name="Lamp"')}`),
  'crowded.json': assetOf(`${RESOURCES}
[node name="Room" type="Node2D"]
${square('Floor', '.', [0, 0, 16])}
${many(257, (i) => lamp(`name="Lamp${i}" parent="."`, i === 14 ? '0, 1, 0' : '1, 0, 0'))}`),
  // The cell at 0, 1 holds a tile that is twice as high, and sorts at a y of 29.
  'wood.json': assetOf(
    `[ext_resource type="TileSet" path="res://tiles.tres" id="1"]
[node name="Tiles" type="TileMapLayer"]
y_sort_enabled = true
tile_set = ExtResource("1")
tile_map_data = PackedByteArray(0, 0, 0, 0, 1, 0, 3, 0, 0, 0, 2, 0, 0, 0)`,
    tileFiles,
  ),
  'walker.json': assetOf(`[node name="Walker" type="Node2D"]\n${square('Body', '.', [0, -40, 60])}`),
};

describeInBrowser(
  'lights and tile maps',
  (open) => {
    it('are fetched only for an asset that has them, and keep to their limits', async () => {
      const page = await openStage(open, { files });
      const fetched: Promise<string>[] = [];
      const warnings: string[] = [];
      page.on('response', (response) => fetched.push(response.url().endsWith('.js') ? response.text() : ''));
      page.on('console', (message) => message.text().includes('lights') && warnings.push(message.text()));
      const loadedBy = async (src: string) => {
        await page.evaluate(async (src) => void (await show(src)), src);
        const code = (await Promise.all(fetched)).join();
        return ['uLightAtlas', 'packed_cells'].filter((word) => code.includes(word));
      };
      expect(await loadedBy('plain.json')).toEqual([]);
      expect(await loadedBy('wood.json')).toEqual(['packed_cells']);
      const walkerShows = await page.evaluate(async () => {
        const { scene } = stage.children[0];
        const walker = scene.node('.').addChild((await pixi.Assets.load('walker.json')).instantiate());
        return [28, 30].map((y) => {
          walker.node('.').set('position', [0, y]);
          return colorsAt([8, 8])[0] === 'ffffff';
        });
      });
      expect(walkerShows).toEqual([false, true]);
      expect(await loadedBy('crowded.json')).toEqual(['uLightAtlas', 'packed_cells']);
      expect(await page.evaluate(() => colorsAt([4, 8]))).toEqual(['00ff00']);
      expect(warnings).toEqual([expect.stringContaining('Only 256 lights')]);
    });

    it.each(PIXI_VERSIONS)('leave what is unlit in one batch, and outlive a lost context, on %s', async (pixi) => {
      const seen = await (await openStage(open, { files, pixi })).evaluate(async () => {
        const { gl, canvas } = renderer;
        const { drawElements } = gl;
        let drawCalls = 0;
        gl.drawElements = (...args) => drawElements.call(gl, ...args) ?? drawCalls++;
        const look = () => {
          drawCalls = 0;
          return [...colorsAt([4, 8], [14, 8], [24, 4]), drawCalls].join(' ');
        };
        const view = await show('night.json');
        const dark = look();
        const lamp = view.scene.node('.').addChild((await globalThis.pixi.Assets.load('lamp.json')).instantiate());
        const lit = look();
        const context = gl.getExtension('WEBGL_lose_context');
        const next = (event: string) =>
          new Promise((resolve) => canvas.addEventListener(event, () => setTimeout(resolve)));
        const lookAfterLoss = async () => {
          context.loseContext();
          await next('webglcontextlost');
          context.restoreContext();
          await next('webglcontextrestored');
          return look();
        };
        const restored = await lookAfterLoss();
        // What was hidden while the light went must not keep it.
        view.scene.node('Floor').set('visible', false);
        lamp.node('.').queueFree();
        view.update(0);
        look();
        view.scene.node('Floor').set('visible', true);
        const freed = look();
        await show('glow.json');
        return { dark, lit, restored, freed, glow: [look(), await lookAfterLoss()].map((line) => line.slice(0, 6)) };
      });
      const [dark, lit] = ['0000ff 0000ff 0000ff 1', 'ff0000 0000ff 0000ff 2'];
      expect(seen).toEqual({ dark, lit, restored: lit, freed: dark, glow: ['ffffff', 'ffffff'] });
    });

    it('warn on WebGPU, where CanvasModulate and tiles are still drawn', async () => {
      const page = await openStage(open, { files }, 'webgpu');
      const warning = page.waitForEvent('console', (message) => message.text().includes('Lights need WebGL 2'));
      const seen = await page.evaluate(async () => {
        const { scene } = await show('night.json');
        scene.node('.').addChild((await pixi.Assets.load('lamp.json')).instantiate());
        const tinted = colorsAt([4, 8]);
        await show('wood.json');
        return [...tinted, ...colorsAt([1, 4])];
      });
      await warning;
      expect(seen).toEqual(['0000ff', '000000']);
    });
  },
  { vite: false, flags: WEBGPU_FLAGS },
);
