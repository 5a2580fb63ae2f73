import { expect, it } from 'vitest';
import { compileExpression } from '../../src/expression/expression.ts';
import { parseAsset } from '../../src/index.ts';
import { convertFiles, sceneText } from '../../test/support/projects.ts';
import { outlineVariables } from '../outline/variables.ts';
import { Variables } from './page/variables.ts';

it("supplies a body's velocity, and leaves its other properties to the node", () => {
  const expression = 'visible and velocity.y < 0';
  const { asset } = convertFiles({ 'body.tscn': sceneText('[node name="Body" type="CharacterBody2D"]') });
  const body = parseAsset(asset).instantiate().node('.');
  const variables = new Variables(outlineVariables([expression]), body);
  const rises = compileExpression(expression);
  expect([[...variables.values.keys()], rises(body)]).toEqual([['velocity'], false]);
  variables.set('velocity', [0, -1]);
  expect(rises(body)).toBe(true);
});
