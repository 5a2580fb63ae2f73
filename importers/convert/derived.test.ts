import { expect, it } from 'vitest';
import { convertFiles, fixturePath, readFolder } from '../../test/support/projects.ts';

const project = readFolder(fixturePath('derived'));
const { nodes = [], classes = {} } = convertFiles(project, 'scene.tscn').asset;
const propertiesOf = (path: string) => nodes.find((node) => node.path === path)?.properties;

it.each(Object.entries<number[]>(JSON.parse(`${project['recorded.json']}`)))(
  '%s starts as in Godot',
  (address, godots) => {
    const [path, name] = address.split(':');
    const ours = propertiesOf(path)?.[name] ?? classes.Control.defaults[name];
    expect([ours].flat()).toEqual(godots.map((number) => expect.closeTo(number, 4)));
  },
);

it('leaves out the aliases that no track names', () => {
  expect(propertiesOf('Loose')).not.toHaveProperty('rotation_degrees');
});
