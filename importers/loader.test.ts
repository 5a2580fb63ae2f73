import { describe, expect, it } from 'vitest';
import { convertFiles, type Files, fixturePath, messages, readFolder, sceneText } from '../test/support/projects.ts';
import { convert, LIMITS, memoryFiles, Project, stringifyAsset } from './index.ts';
import { Loader } from './loader.ts';
import { asNumber } from './variant.ts';

const LIBRARY = '[gd_resource type="AnimationLibrary" format=3 uid="uid://lib"]\n[resource]';
const OTHER_LIBRARY = LIBRARY.replace('uid://lib', 'uid://other');
const POINTER = 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n';

function using(reference: string, files: Files = {}) {
  const scene = sceneText(
    `[ext_resource type="AnimationLibrary" ${reference} id="1"]`,
    '[node name="Player" type="AnimationPlayer"]',
    'libraries/ = ExtResource("1")',
  );
  const conversion = convertFiles({ 'hero/a.tscn': scene, ...files });
  return { ...conversion, found: Object.keys(conversion.asset.libraries ?? {}) };
}

describe('references', () => {
  it('go by the uid before a stale path, even one that exists', () => {
    const files = { 'old.tres': OTHER_LIBRARY, 'moved/new.tres': LIBRARY };
    expect(using('uid="uid://lib" path="res://old.tres"', files)).toMatchObject({
      found: ['res://moved/new.tres'],
      warnings: [],
    });
  });

  it('find a moved picture by the uid in its .import file', () => {
    const scene = sceneText(
      '[ext_resource type="Texture2D" uid="uid://pic" path="res://old.png" id="1"]',
      '[node name="A" type="Sprite2D"]',
      'texture = ExtResource("1")',
    );
    const { media } = convertFiles({ 'a.tscn': scene, 'new.png': '', 'new.png.import': '[remap]\nuid="uid://pic"' });
    expect(media).toEqual(['new.png']);
  });

  it('go by the path when no file that the editor sees has the uid', () => {
    const files = { 'old.tres': OTHER_LIBRARY, 'backup/.gdignore': '', 'backup/new.tres': LIBRARY };
    expect(using('uid="uid://lib" path="res://old.tres"', files).found).toEqual(['res://old.tres']);
  });

  it('may be relative', () => {
    expect(using('path="../b.tres"', { 'b.tres': LIBRARY }).found).toEqual(['res://b.tres']);
  });

  it('resolve in the wrong letter case, with a warning', () => {
    const conversion = using('path="res://anim/moves.tres"', { 'Anim/Moves.TRES': LIBRARY });
    expect(conversion.found).toEqual(['res://Anim/Moves.TRES']);
    expect(messages(conversion)).toEqual([expect.stringContaining('is spelled res://Anim/Moves.TRES on disk')]);
  });

  it('resolve however an accent is composed', () => {
    expect(using('path="res://\u00e9.tres"', { 'e\u0301.tres': LIBRARY }).warnings).toEqual([]);
  });

  it('name a missing library, and depend on it', () => {
    expect(using('path="res://moves.tres"')).toMatchObject({
      warnings: [{ file: 'res://hero/a.tscn', line: 2, message: 'the AnimationLibrary res://moves.tres is missing.' }],
      dependencies: ['hero/a.tscn', 'moves.tres', 'project.godot'],
    });
  });

  it.each(['res://../b.tres', '../../b.tres', '/b.tres', 'C:/b.tres', 'user://b.tres', '..\\\\..\\\\b.tres'])(
    'do not leave the project by %s',
    (path) => {
      const conversion = using(`path="${path}"`, { 'b.tres': LIBRARY });
      expect(conversion.found).toEqual([]);
      expect(messages(conversion)).toEqual([expect.stringContaining('is outside the project')]);
    },
  );
});

it('refuses a Git LFS pointer in place of a library', () => {
  expect(() => using('path="res://b.res"', { 'b.res': POINTER })).toThrow('res://b.res:1: this is a Git LFS pointer');
});

it('refuses a file past the size limit without reading all of it', () => {
  const files = { ...memoryFiles([['a.tscn', '']]), read: (_: string, most: number) => new Uint8Array(most) };
  expect(() => convert(new Project(files), 'res://a.tscn')).toThrow(`limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
});

describe('files as people save them give the same bytes', () => {
  const project = readFolder(fixturePath('importer'));
  const clean = stringifyAsset(convertFiles(project, 'hero.tscn').asset);
  it.each<[string, (text: string) => string | Uint8Array]>([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a BOM', (text) => `\ufeff${text}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['no final newline', (text) => text.trimEnd()],
    ['comments', (text) => `; top\n${text.replaceAll('\n', ' ; a "remark" = [\n')}`],
    ['comments after #', (text) => `# top\n${text.replaceAll('\n\n', ' # a "remark" = [\n#\n')}`],
    ['blanks around lines', (text) => text.replaceAll('\n', ' \t\n  ')],
  ])('%s', (_, save) => {
    const saved = Object.entries(project).map(([path, bytes]) => [
      path,
      path.endsWith('png') ? bytes : save(`${bytes}`),
    ]);
    expect(stringifyAsset(convertFiles(Object.fromEntries(saved), 'hero.tscn').asset)).toBe(clean);
  });
});

it("prefers a project setting's override for the web, and no other", () => {
  const settings = '[a]\nx.web=2\nx=1\ny=1\ny.mobile=2\nz.mobile.web=2';
  const loader = new Loader(new Project(memoryFiles([['project.godot', settings]])), () => {});
  expect(['a/x', 'a/y', 'a/z'].map((name) => asNumber(loader.settings('project.godot').get(name)))).toEqual([2, 1, 2]);
});
