import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { convertFiles, sceneText } from '../../test/support/projects.ts';

const MESHES = readFileSync(new URL('../../test/films/view/meshes.tscn', import.meta.url), 'utf8');

it('notes a mesh that is not flat', () => {
  const scene = sceneText(
    '[sub_resource type="SphereMesh" id="ball"]',
    '[node name="Root" type="MeshInstance2D"]\nmesh = SubResource("ball")',
  );
  expect(convertFiles({ 'a.tscn': scene }).notes).toEqual([
    { message: 'meshes other than quads and 2D triangles are not drawn', nodes: ['.'] },
  ]);
});

it.each([
  ['more vertices than it holds', '"vertex_count": 4', '"vertex_count": 4000000000'],
  ['more indices than it holds', '"index_count": 6', '"index_count": 9'],
  ['an index past its vertices', 'PackedByteArray(0, 0, 1, 0, 2,', 'PackedByteArray(0, 0, 99, 0, 2,'],
])('warns of an ArrayMesh with %s, and keeps the other meshes', (_, sound, damaged) => {
  const { asset, warnings } = convertFiles({ 'a.tscn': MESHES.replace(sound, damaged) });
  expect(warnings.map(({ message }) => message)).toContainEqual(expect.stringMatching(/ArrayMesh are damaged/));
  expect(asset.nodes.filter(({ properties }) => properties?.mesh_points?.length).map(({ path }) => path)).toEqual([
    'Quad',
    'Plain',
  ]);
});
