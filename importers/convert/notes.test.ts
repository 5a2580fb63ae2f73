import { expect, it } from 'vitest';
import { convertFiles, sceneText } from '../../test/support/projects.ts';

const conversion = convertFiles({
  'a.tscn': sceneText(
    '[sub_resource type="ShaderMaterial" id="shader"]',
    'shader_parameter/flash = 0.5',
    '[sub_resource type="CanvasItemMaterial" id="additive"]',
    '[sub_resource type="SkeletonModification2DJiggle" id="jiggle"]',
    '[sub_resource type="SkeletonModificationStack2D" id="stack"]',
    'modifications/0 = SubResource("jiggle")',
    '[node name="Root" type="Node2D"]',
    '[node name="Dust" type="CPUParticles3D" parent="."]',
    'amount = 12',
    '[node name="Sparks" type="GPUParticles3D" parent="."]',
    'material = SubResource("shader")',
    '[node name="Body" type="Sprite2D" parent="."]',
    'material = SubResource("shader")',
    '[node name="Glow" type="Sprite2D" parent="."]',
    'material = SubResource("additive")',
    '[node name="Bones" type="Skeleton2D" parent="."]',
    'modification_stack = SubResource("stack")',
    '[node name="Rows" type="VBoxContainer" parent="."]',
    '[node name="Name" type="Label" parent="Rows"]',
    '[node name="Play" type="Button" parent="Rows"]',
    '[node name="Saves" type="TabBar" parent="Rows"]',
    'layout_direction = 3',
  ),
});

it('lists each kind of thing that is not drawn once, with its nodes, and not as a warning', () => {
  expect(conversion.warnings).toEqual([]);
  expect(conversion.notes).toEqual([
    { message: '3D particles are not drawn', nodes: ['Dust', 'Sparks'] },
    { message: 'bones are not moved by physics', nodes: ['Bones'] },
    { message: 'these kinds of control are not drawn', nodes: ['Rows/Saves'] },
    { message: 'right-to-left layouts are not mirrored', nodes: ['Rows/Saves'] },
  ]);
});

it('keeps the properties of what is not drawn', () => {
  const { nodes, resources } = conversion.asset;
  expect(nodes?.[1].properties).toEqual({ amount: 12 });
  expect(resources?.['res://a.tscn::shader'].properties).toEqual({ 'shader_parameter/flash': 0.5 });
});
