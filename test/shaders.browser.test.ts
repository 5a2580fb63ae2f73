/** What shaders look like is pinned by the films in films/shaders. These are the things that Godot cannot record. */
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { WEBGPU_FLAGS } from '../scripts/chromium.ts';
import { describeInBrowser, type Open } from './support/browser.ts';
import { openBundle, PIXI_VERSIONS } from './support/bundle.ts';
import { convertFiles, type Files, sceneText } from './support/projects.ts';
import { shadedSquare } from './support/shaders.ts';

const GREY = '222';
const RED = 'void fragment() { COLOR.rgb = vec3(1, 0, 0); }';
const SQUARE = 'polygon = PackedVector2Array(0, 0, 8, 0, 8, 8, 0, 8)';

const json = (files: Files) => JSON.stringify(convertFiles(files).asset);

const SCENES = {
  plain: json({ 'a.tscn': sceneText('[node name="Square" type="Polygon2D"]', SQUARE) }),
  red: json(shadedSquare(RED)),
  refused: json(shadedSquare('uniform vec2 glow;\nvoid fragment() {\n  COLOR = glow;\n}')),
  crowd: json(
    shadedSquare(
      RED,
      ...Array.from({ length: 50 }, (_, i) => `[node name="N${i}" type="Polygon2D" parent="."]\n${SQUARE}`),
    ),
  ),
  settable: json({
    ...shadedSquare(`uniform float red = 0.25; uniform sampler2D green : hint_default_black; global uniform float blue;
      void fragment() { COLOR.rgb = vec3(red, texture(green, UV).g, blue); }`),
    'project.godot': '[shader_globals]\nblue={"type": "float", "value": 0.5}',
  }),
  // The top half is green, and the shader over it shows the screen upside down, with its channels turned.
  mirror: json(
    shadedSquare(
      `uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap;
      void fragment() { COLOR.rgb = textureLod(screen, vec2(SCREEN_UV.x, 1.0 - SCREEN_UV.y), 0.0).gbr; }`,
      '[node name="Top" type="Polygon2D" parent="."]',
      'show_behind_parent = true',
      'color = Color(0, 1, 0, 1)',
      'polygon = PackedVector2Array(0, 0, 8, 0, 8, 4, 0, 4)',
    ),
  ),
  viewport: json({
    'a.tscn': sceneText(
      '[sub_resource type="ViewportTexture" id="texture"]\nviewport_path = NodePath("Stage")',
      '[node name="Screen" type="Sprite2D"]\ncentered = false\ntexture = SubResource("texture")',
      '[node name="Stage" type="SubViewport" parent="."]\nsize = Vector2i(8, 8)\ntransparent_bg = true',
      '[node name="Top" type="Polygon2D" parent="Stage"]\ncolor = Color(0, 1, 0, 1)',
      'polygon = PackedVector2Array(0, 0, 8, 0, 8, 4, 0, 4)',
    ),
  }),
  godot3: json({
    'a.tscn': `[gd_scene format=2]
      [ext_resource path="res://a.shader" type="Shader" id=1]
      [sub_resource type="ShaderMaterial" id=1]
      shader = ExtResource( 1 )
      shader_param/ink = Color( 1, 1, 0, 1 )
      [node name="Square" type="Polygon2D"]
      polygon = PoolVector2Array( 0, 0, 8, 0, 8, 8, 0, 8 )
      modulate = Color( 1, 0.5, 1, 1 )
      material = SubResource( 1 )`.replaceAll(/^ +/gm, ''),
    'a.shader': `shader_type canvas_item; uniform vec4 ink : hint_color;
      void vertex() { VERTEX += (WORLD_MATRIX * EXTRA_MATRIX)[3].xy; }
      void fragment() { COLOR = ink + vec4(texture(SCREEN_TEXTURE, SCREEN_UV).rgb, 0.0); }`,
  }),
};

function openPage(open: Open, pixi?: (typeof PIXI_VERSIONS)[number]): Promise<Page> {
  return openBundle(open, fileURLToPath(new URL('support/shader-page.ts', import.meta.url)), { pixi });
}

describeInBrowser(
  'shaders',
  (open) => {
    it('are fetched only for an asset that has one, and take values from the game', async () => {
      const page = await openPage(open);
      const fetched: Promise<string>[] = [];
      const isFetched = async () => (await Promise.all(fetched)).some((text) => text.includes('shadeFragment'));
      page.on('response', (response) => fetched.push(response.text()));
      await page.evaluate(async ({ plain }) => {
        globalThis.shown = await createStage();
        await shown.show(plain);
      }, SCENES);
      expect(await isFetched()).toBe(false);
      const seen = await page.evaluate(async ({ settable, godot3 }) => {
        const { show, look } = shown;
        const view = await show(settable);
        const node = view.scene.node();
        const initial = [look(), node.get('material:shader_parameter/red')];
        node.createTween().tweenProperty(node, 'material:shader_parameter/red', 0.75, 1);
        view.update(0.5);
        const tweened = look();
        node.set('material:shader_parameter/green', textureResource(pixi.Texture.WHITE));
        globalShaderParameterSet('blue', 1);
        const set = look();
        for (const name of ['red', 'green']) node.set(`material:shader_parameter/${name}`, null);
        globalShaderParameterSet('blue', null);
        const reset = look();
        await show(godot3);
        return { initial, tweened, set, reset, godot3: look(), warnings: shown.warnings };
      }, SCENES);
      expect(seen).toEqual({
        initial: ['102', 0.25],
        tweened: '202',
        set: '244',
        reset: '102',
        godot3: '420',
        warnings: [],
      });
      expect(await isFetched()).toBe(true);
    });

    it.each(PIXI_VERSIONS)('share the renderer with %s', async (version) => {
      const page = await openPage(open, version);
      const logged: string[] = [];
      page.on('console', (message) => logged.push(message.text()));
      const seen = await page.evaluate(async ({ refused, crowd, red, mirror, viewport }) => {
        const { renderer, stage, show, look, warnings } = await createStage({ antialias: true, resolution: 2 });
        const { gl } = renderer;
        const halves = () => `${look(1, 1)} ${look(1, 6)}`;
        await show(refused);
        const plain = [look(), look()];

        await show(crowd);
        let drawCalls = 0;
        const { drawElements } = gl;
        gl.drawElements = (...args) => drawElements.call(gl, ...args) ?? drawCalls++;
        look();
        gl.drawElements = drawElements;

        (await show(red)).alpha = 0.5;
        const faded = look();

        await show(viewport);
        const throughTexture = halves();

        const view = await show(mirror);
        const direct = halves();
        view.filters = new pixi.AlphaFilter();
        const filtered = halves();
        view.filters = null;
        const target = pixi.RenderTexture.create({ width: 8, height: 8 });
        renderer.render({ container: view, target });
        view.visible = false;
        const sprite = stage.addChild(new pixi.Sprite(target));
        const inTexture = halves();
        view.visible = true;
        sprite.destroy();
        const error = gl.getError();

        const context = gl.getExtension('WEBGL_lose_context');
        const event = (name) =>
          new Promise((resolve) => renderer.canvas.addEventListener(name, () => setTimeout(resolve)));
        context.loseContext();
        await event('webglcontextlost');
        look();
        context.restoreContext();
        await event('webglcontextrestored');
        return {
          plain,
          drawCalls,
          faded,
          throughTexture,
          mirrors: [direct, filtered, inTexture, halves()],
          error,
          warnings,
        };
      }, SCENES);
      expect(seen).toEqual({
        plain: [GREY, GREY],
        drawCalls: 2,
        faded: '200',
        throughTexture: '040 000',
        mirrors: Array(4).fill('000 400'),
        error: 0,
        warnings: [expect.stringMatching(/^res:\/\/a\.gdshader:4: the GPU refused this shader/)],
      });
      expect(logged.filter((text) => text.includes('PixiJS Warning'))).toEqual([]);
    });

    it('warn once on WebGPU and are left out, while a viewport texture is drawn', async () => {
      const seen = await (await openPage(open)).evaluate(async ({ red, viewport }) => {
        const { renderer, show, look, warnings } = await createStage({ preference: 'webgpu' });
        await show(red);
        const pixels = [look(), look()];
        await show(viewport);
        return { name: renderer.name, pixels: [...pixels, look(1, 1), look(1, 6)], warnings };
      }, SCENES);
      const warnings = [expect.stringMatching(/^res:\/\/a\.gdshader: shaders need WebGL 2/)];
      expect(seen).toEqual({ name: 'webgpu', pixels: [GREY, GREY, '040', '000'], warnings });
    });
  },
  { vite: false, flags: WEBGPU_FLAGS },
);
