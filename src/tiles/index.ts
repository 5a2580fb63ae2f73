export { type Collider, type ColliderOptions, getColliders } from './colliders.ts';
export type { CollisionShape } from './collision-shapes.ts';
export { tileLayerOf, tileMaps } from './node-classes.ts';
export { TileData } from './tile-data.ts';
export { type Coords, TileMapLayer } from './tile-map-layer.ts';
