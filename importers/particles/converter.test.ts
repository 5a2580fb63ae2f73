import { expect, it } from 'vitest';
import { convertFiles, messages, sceneText } from '../../test/support/projects.ts';

function convertEmitter(resources: string[], material: string[], node: string[] = []) {
  const text = sceneText(
    ...resources,
    '[sub_resource type="ParticleProcessMaterial" id="motion"]',
    ...material,
    '[node name="Sparks" type="GPUParticles2D"]',
    'process_material = SubResource("motion")',
    ...node,
  );
  const conversion = convertFiles({ 'a.tscn': text });
  return { ...conversion, material: conversion.asset.resources['res://a.tscn::motion']?.properties };
}

const mask = (format: string, numbers: number[]) => [
  '[sub_resource type="Image" id="image"]',
  `data = {"data": PackedByteArray(${new Uint8Array(Float32Array.from(numbers).buffer)}), "format": "${format}", "width": 3, "height": 1}`,
  '[sub_resource type="ImageTexture" id="mask"]',
  'image = SubResource("image")',
];

it("lists a mask's points, no more than it counts or holds", () => {
  const points = (count: number) =>
    convertEmitter(mask('RGFloat', [1, 2, 3.5, -4, 0, 0]), [
      'emission_point_texture = SubResource("mask")',
      `emission_point_count = ${count}`,
    ]).material.emission_points;
  expect(points(2).flat()).toEqual([1, 2, 3.5, -4]);
  expect(points(2_000_000_000)).toHaveLength(3);
});

it('warns of a mask in a format that it does not read', () => {
  const conversion = convertEmitter(mask('RGHalf', [1, 2, 3]), ['emission_point_texture = SubResource("mask")']);
  expect(messages(conversion)).toEqual([expect.stringContaining('"emission_point_texture" is not an emission mask')]);
});

it('keeps a curve without the picture of it', () => {
  const resources = [
    '[sub_resource type="Curve" id="curve"]',
    '[sub_resource type="CurveTexture" id="texture"]',
    'curve = SubResource("curve")',
  ];
  const { material, asset } = convertEmitter(resources, ['scale_curve = SubResource("texture")']);
  expect(material).toEqual({ scale_curve: { resource: 'res://a.tscn::curve' } });
  expect(Object.keys(asset.resources)).not.toContain('res://a.tscn::texture');
});

it('notes what the simulation leaves out, and nothing for a plain emitter', () => {
  const notes = (...args: Parameters<typeof convertEmitter>) =>
    convertEmitter(...args)
      .notes.map(({ message }) => message)
      .join();
  expect(notes([], ['spread = 10.0'])).toBe('');
  expect(
    notes([], ['collision_mode = 1', 'sub_emitter_mode = 2', 'turbulence_enabled = true'], ['trail_enabled = true']),
  ).toMatch(/trails.*sub-emitters.*collide.*turbulence/);
  expect(
    notes(['[sub_resource type="ShaderMaterial" id="own"]'], [], ['process_material = SubResource("own")']),
  ).toMatch(/shaders are not run/);
});
