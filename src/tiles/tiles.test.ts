/** test/films/tiles/make.gd made these scenes, and wrote down Godot's answers. */
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { convertFile } from '../../importers/node.ts';
import answers from '../../test/films/tiles/answers.json' with { type: 'json' };
import solidInGodot3 from '../../test/films/tiles/godot3/solid.json' with { type: 'json' };
import { parseAsset } from '../index.ts';
import { signedArea } from '../values/ear-clipping.ts';
import { createCell, keyOf } from './cell.ts';
import { convexParts } from './convex.ts';
import { getColliders, TileMapLayer, tileLayerOf, tileMaps } from './index.ts';
import { packCells, unpackCells } from './packed-cells.ts';
import { StoredCells } from './stored-cells.ts';

async function load(name: string, warnings: string[] = []) {
  const { asset } = await convertFile(fileURLToPath(new URL(`../../test/films/tiles/${name}.tscn`, import.meta.url)));
  return parseAsset(asset, { onWarning: (message) => warnings.push(message) });
}

const open = async (name: string) => (await load(name)).instantiate({ use: [tileMaps] });

function contains(polygon: number[][], x: number, y: number) {
  return polygon.every(([fromX, fromY], i) => {
    const [toX, toY] = polygon[(i + 1) % polygon.length];
    return (toX - fromX) * (y - fromY) >= (toY - fromY) * (x - fromX);
  });
}

describe('cells', () => {
  it('lie where Godot has them, on every kind of grid', async () => {
    const scene = await open('grids');
    const ask = (node) => ({
      map_to_local: answers.cells.map((cell) => node.call('map_to_local', cell)),
      local_to_map: answers.points.map((point) => node.call('local_to_map', point)),
      get_surrounding_cells: answers.cells.map((cell) => node.call('get_surrounding_cells', cell)),
    });
    const names = Object.keys(answers.grids);
    expect(Object.fromEntries(names.map((name) => [name, ask(scene.node(name))]))).toEqual(answers.grids);
  });

  it("have Godot's order, identifiers and custom data", async () => {
    const layer = tileLayerOf((await load('looks')).instantiate().node('Tiles'));
    const tiles = layer.getUsedCells().map((cell) => {
      const data = layer.getCellTileData(cell);
      const custom = data && ['damage', 'ground', 'push'].map((name) => data.getCustomData(name));
      return [layer.getCellSourceId(cell), layer.getCellAtlasCoords(cell), layer.getCellAlternativeTile(cell), custom];
    });
    expect(layer.getUsedCells()).toEqual(answers.used_cells);
    expect(layer.getUsedRect()).toEqual(answers.used_rect.flat());
    expect(tiles).toEqual(answers.tiles);
    expect(() => layer.getCellTileData([0, 0]).getCustomData('damages')).toThrow(/"damage"/);
  });

  it('are edited in one copy alone, and come back with a snapshot', async () => {
    const asset = await load('looks');
    const [scene, other] = [asset.instantiate({ use: [tileMaps] }), asset.instantiate()];
    const layer = tileLayerOf(scene.node('Tiles'));
    layer.setCell({ x: -40, y: 3 }, 3, [1, 0], TileMapLayer.TRANSFORM_FLIP_V);
    layer.eraseCell([0, 0]);
    const [edited, snapshot] = [layer.getUsedCells(), scene.snapshot()];
    expect(edited).toEqual([...answers.used_cells.slice(1), [-40, 3]]);
    expect(tileLayerOf(other.node('Tiles')).getUsedCells()).toEqual(answers.used_cells);
    layer.clear();
    expect(layer.getUsedRect()).toEqual([0, 0, 0, 0]);
    scene.restore(JSON.parse(JSON.stringify(snapshot)));
    expect([layer.getUsedCells(), layer.isCellFlippedV([-40, 3])]).toEqual([edited, true]);
  });

  it('of a TileMap are reached by the index of their layer', async () => {
    const map = (await open('old-map')).node('Map');
    expect(map.call('get_layers_count')).toBe(4);
    expect(map.call('get_cell_atlas_coords', -1, [3, 0])).toEqual([3, 0]);
    expect(tileLayerOf(map, 2).getCellAtlasCoords([3, 1])).toEqual([0, 2]);
    expect(() => map.call('get_used_cells', 4)).toThrow('"Map" has no layer 4. It has 4.');
  });

  it('refuse coordinates that are not on the map, and nodes that have none', async () => {
    const scene = await open('looks');
    const layer = tileLayerOf(scene.node('Tiles'));
    expect(() => layer.setCell([40000, 0], 3, [0, 0])).toThrow(/off the map/);
    expect(() => layer.localToMap([Number.NaN, 0])).toThrow(/two finite numbers/);
    expect(layer.getCellSourceId([65536, 0])).toBe(-1);
    expect(() => tileLayerOf(scene.node('.'))).toThrow(/not a tile map/);
  });

  it('keep their tiles and their order when packed', () => {
    const coordinate = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer({ min: -32768, max: 32767 }));
    fc.assert(
      fc.property(fc.array(fc.tuple(coordinate, coordinate, fc.nat(2))), (list) => {
        const cells = new Map(list.map(([x, y, id]) => [keyOf(x, y), createCell(id, 1, 2, id * 4096)]));
        const stored = unpackCells(packCells(cells), new StoredCells());
        expect(stored.keys.map((key) => [key, stored.get(key)])).toEqual([...cells]);
      }),
      { seed: 1 },
    );
  });
});

describe('scene tiles', () => {
  it('are nodes that go with their cells, and that the game can add once it gives their asset', async () => {
    const warnings = [];
    const scene = (await load('scenes', warnings)).instantiate();
    const layer = tileLayerOf(scene.node('Tiles'));
    const positions = () => layer.node.getChildren().map((child) => child.get('position'));
    expect(positions().slice(0, 2)).toEqual([
      [11, 9],
      [37, 9],
    ]);
    layer.clear();
    layer.setCell([0, 1], 5, [0, 0], 1);
    expect(warnings).toEqual([expect.stringContaining('addSceneAsset')]);
    layer.addSceneAsset(await load('prop'));
    layer.setCell([0, 2], 5, [0, 0], 1);
    scene.advance(0);
    expect(positions()).toEqual([[11, 41]]);
  });
});

describe('colliders', () => {
  it("cover the points at which Godot's physics finds something, on the same layers", async () => {
    const colliders = getColliders((await open('collisions')).node('.'));
    const layersAt = (x: number, y: number) =>
      colliders
        .filter(({ shape, transform, polygons }) =>
          shape.type === 'circle'
            ? Math.hypot(x - transform[4], y - transform[5]) < shape.radius
            : polygons.some((polygon) => contains(polygon, x, y)),
        )
        .reduce((bits, { collisionLayer }) => bits | collisionLayer, 0);
    const rows = answers.solid.map((row, y) =>
      Array.from(row, (_, x) => layersAt(x * 3 + 0.37, y * 3 + 0.61)).join(''),
    );
    expect(rows).toEqual(answers.solid);
  });

  it('cover the same points as in Godot 3, for its tile maps', async () => {
    const polygons = getColliders((await open('godot3/maps')).node('.')).flatMap(({ polygons }) => polygons);
    const isSolid = (x: number, y: number) =>
      polygons.some((polygon) => contains(polygon, x * 3 + 0.37, y * 3 + 12.61));
    const rows = solidInGodot3.map((row, y) => Array.from(row, (_, x) => Number(isSolid(x, y))).join(''));
    expect(rows).toEqual(solidInGodot3);
  });

  it('are plain data that follows the scene, and can be asked for by area', async () => {
    const scene = await open('collisions');
    const near = (x: number, y: number) => getColliders(scene.node('.'), { within: [x, y, 2, 2] });
    expect(near(30, 20)).toMatchObject([{ path: 'Tiles', cell: [1, 1], oneWay: true, oneWayDirection: [0, 1] }]);
    expect(JSON.parse(JSON.stringify(near(30, 20)))).toEqual(near(30, 20));
    scene.node('Body').set('position', [500, 0]);
    tileLayerOf(scene.node('Tiles')).eraseCell([1, 1]);
    expect(near(30, 20)).toEqual([]);
    expect(near(500, 0)).toMatchObject([{ body: 'Body', shape: { type: 'rectangle', width: 24, height: 10 } }]);
    const all = getColliders(scene.node('Body'), { includeDisabled: true });
    expect(all.filter(({ disabled }) => disabled).map(({ path }) => path)).toEqual(['Shape4']);
  });

  it('cut any star into convex parts of the same area', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 3, maxLength: 24 }), (radii) => {
        const step = (2 * Math.PI) / radii.length;
        const star = radii.map((radius, i) => [radius * Math.cos(i * step), radius * Math.sin(i * step)]);
        const parts = convexParts(star);
        expect(parts.reduce((sum, part) => sum + signedArea(part), 0)).toBeCloseTo(signedArea(star), 6);
        expect(parts.every((part) => part.every(([x, y]) => contains(part, x, y)))).toBe(true);
      }),
      { seed: 1 },
    );
  });
});
