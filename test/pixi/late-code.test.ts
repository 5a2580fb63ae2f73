/** A game fetches the code for tile maps, controls and the rest only with an asset that has them. */
import { expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { assetOf, openStage, square } from './open.ts';

const PARTS = ['controls', 'lights', 'particles', 'shaders', 'text', 'tiles'];

const files = {
  'plain.json': assetOf(`[node name="Hero" type="Node2D"]
${square('Body', '.', [0, 0, 4])}
[node name="Sprite" type="AnimatedSprite2D" parent="."]
[node name="Player" type="AnimationPlayer" parent="."]
[node name="Tree" type="AnimationTree" parent="."]
[node name="Camera" type="Camera2D" parent="."]
[node name="Steps" type="AudioStreamPlayer" parent="."]
[node name="Bar" type="ColorRect" parent="."]`),
  'sparks.json': assetOf('[node name="Sparks" type="CPUParticles2D"]'),
  'all.json': assetOf(`[sub_resource type="Shader" id="shader"]
code = "shader_type canvas_item; void fragment() { COLOR.r = 1.0; }"
[sub_resource type="ShaderMaterial" id="material"]
shader = SubResource("shader")
[node name="Start" type="Button"]
material = SubResource("material")
[node name="Ground" type="TileMapLayer" parent="."]
[node name="Lamp" type="PointLight2D" parent="."]`),
};

/** Shows an asset, and gives the text of every script that the page has fetched so far. */
async function scriptsAfter(src: string): Promise<string> {
  await show(src, { camera: true });
  colorsAt();
  const urls = performance.getEntriesByType('resource').flatMap(({ name }) => (name.endsWith('.js') ? name : []));
  return (await Promise.all([...new Set(urls)].map(async (url) => (await fetch(url)).text()))).join('\n');
}

describeInBrowser(
  'the code that only some assets need',
  (open) => {
    it('is fetched with the first asset that needs it, and no sooner', async () => {
      const page = await openStage(open, { files });
      const partsAfter = async (src) => {
        // esbuild heads the code of each source file with its path. The page itself imports globalShaderParameterSet.
        const scripts = await page.evaluate(scriptsAfter, src);
        return PARTS.filter((part) => new RegExp(`^// src/(pixi/)?${part}/(?!globals)`, 'm').test(scripts));
      };
      expect(await partsAfter('plain.json')).toEqual([]);
      expect(await partsAfter('sparks.json')).toEqual(['particles']);
      expect(await partsAfter('all.json')).toEqual(PARTS);
    });
  },
  { vite: false },
);
