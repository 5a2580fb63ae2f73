import { type Files, sceneText } from './projects.ts';

/** A project whose scene is a grey square of eight pixels with this shader. `lines` go on the square, or add nodes. */
export function shadedSquare(code: string, ...lines: string[]): Files {
  return {
    'a.tscn': sceneText(
      '[ext_resource type="Shader" path="res://a.gdshader" id="shader"]',
      '[sub_resource type="ShaderMaterial" id="material"]',
      'shader = ExtResource("shader")',
      '[node name="Square" type="Polygon2D"]',
      'polygon = PackedVector2Array(0, 0, 8, 0, 8, 8, 0, 8)',
      'color = Color(0.5, 0.5, 0.5, 1)',
      'material = SubResource("material")',
      ...lines,
    ),
    'a.gdshader': `shader_type canvas_item;\n${code}`,
  };
}
