// What the Vite plugin's modules export, for files that have no declarations of their own.

declare module '*.tscn' {
  export const json: import('animtree').AssetJson;
  const asset: import('animtree').Asset;
  export default asset;
}

declare module '*.scn' {
  export const json: import('animtree').AssetJson;
  const asset: import('animtree').Asset;
  export default asset;
}

declare module '*.tres' {
  export const json: import('animtree').AssetJson;
  const asset: import('animtree').Asset;
  export default asset;
}

declare module '*.res' {
  export const json: import('animtree').AssetJson;
  const asset: import('animtree').Asset;
  export default asset;
}

declare module '*.anim' {
  export const json: import('animtree').AssetJson;
  const asset: import('animtree').Asset;
  export default asset;
}

declare module '*?animtree' {
  export const json: import('animtree').AssetJson;
  const asset: import('animtree').Asset;
  export default asset;
}
