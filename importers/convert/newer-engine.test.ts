import { expect, it } from 'vitest';
import { parseAsset } from '../../src/index.ts';
import { convertFiles, sceneText } from '../../test/support/projects.ts';

function convertFor(version: string) {
  return convertFiles({
    'a.tscn': sceneText(
      '[sub_resource type="AnimationNodeBlendSpace1D" id="space"]',
      'blend_mode = 1',
      '[node name="Tree" type="AnimationTree"]',
      'tree_root = SubResource("space")',
    ),
    'project.godot': `[application]\nconfig/features=PackedStringArray("${version}", "Forward Plus")`,
  });
}

it("records the project's version, and says what a later engine plays differently", () => {
  expect(parseAsset(convertFor('4.7').asset).engine).toBe('4.7');
  expect(convertFor('4.6').notes).toEqual([]);
  expect(convertFor('4.10').notes).toEqual([
    { message: expect.stringContaining('unlike 4.10, a discrete blend space seeks'), nodes: ['.'] },
  ]);
});
