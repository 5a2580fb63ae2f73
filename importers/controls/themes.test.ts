import { expect, it } from 'vitest';
import { convertFiles, type Files, messages, resourceText, sceneText } from '../../test/support/projects.ts';

const theme = (...items: string[]): string => resourceText('Theme', '[resource]', ...items);
const uses = (...paths: string[]): string[] =>
  paths.map((path) => `[ext_resource type="Theme" path="res://${path}.tres" id="${path}"]`);

function itemsOf(files: Files, path: string): Record<string, unknown> {
  const { nodes = [], resources = {} } = convertFiles(files).asset;
  const { resource } = Object(nodes.find((node) => node.path === path)?.properties?.theme_items);
  return resources[resource].properties ?? {};
}

const layered = {
  'menu.tscn': sceneText(
    ...uses('outer', 'inner'),
    '[node name="Menu" type="Control"]\ntheme = ExtResource("outer")',
    '[node name="Plain" type="CheckBox" parent="."]',
    '[node name="Danger" type="Button" parent="."]\ntheme_type_variation = &"Danger"',
    '[node name="Inner" type="CheckBox" parent="."]\ntheme = ExtResource("inner")',
    '[node name="World" type="Node2D" parent="."]',
    '[node name="CutOff" type="Button" parent="World"]',
  ),
  'outer.tres': theme(
    'CheckBox/constants/h_separation = 7',
    'CheckBox/font_sizes/font_size = 30',
    'Danger/base_type = &"Loud"',
    'Loud/base_type = &"Danger"',
    'Loud/constants/h_separation = 8',
    'Button/styles/normal = null',
  ),
  'inner.tres': theme('default_font_size = 11', 'Button/constants/h_separation = 9'),
  'project.tres': theme('Button/constants/h_separation = 5', 'Button/constants/outline_size = 2'),
  'project.godot': '[gui]\ntheme/custom="res://project.tres"',
};

it.each([
  ['Plain', { 'constants/h_separation': 7, 'constants/outline_size': 2, 'font_sizes/font_size': 30 }],
  ['Danger', { 'constants/h_separation': 8, 'styles/normal': { resource: 'theme://styles/Button/normal' } }],
  ['Inner', { 'constants/h_separation': 9, 'font_sizes/font_size': 11 }],
  ['World/CutOff', { 'constants/h_separation': 5, 'font_sizes/font_size': 16 }],
])('finds the items of %s in the nearest theme that has them', (path, items) => {
  expect(itemsOf(layered, path)).toMatchObject(items);
});

it('scales the lengths of the default theme', () => {
  const files = {
    'field.tscn': sceneText('[node name="Field" type="LineEdit"]'),
    'project.godot': '[gui]\ntheme/default_theme_scale=2.0',
  };
  expect(itemsOf(files, '.')).toMatchObject({
    'font_sizes/font_size': 32,
    'constants/caret_width': 2,
    'constants/minimum_character_width': 4,
  });
});

it('reports a missing theme, and goes on with the default one', () => {
  const scene = sceneText(...uses('gone'), '[node name="Row" type="HBoxContainer"]\ntheme = ExtResource("gone")');
  expect(messages(convertFiles({ 'row.tscn': scene }))).toEqual(['the Theme res://gone.tres is missing.']);
  expect(itemsOf({ 'row.tscn': scene }, '.')).toEqual({ 'constants/separation': 4 });
});
