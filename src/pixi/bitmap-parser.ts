/** Decodes a picture as Godot does. Pixi's own parser lets the browser apply a colour profile, which Godot ignores. */
import {
  createTexture,
  DOMAdapter,
  ExtensionType,
  getResolutionOfUrl,
  ImageSource,
  type Loader,
  type LoaderParser,
  type ResolvedAsset,
  type Texture,
} from 'pixi.js';
import { fail } from '../base/errors.ts';

const NAME = 'animtree-bitmap';

/** It has no `test`, so it loads only the files that name it. */
export const bitmapParser: LoaderParser<Texture> = {
  id: NAME,
  name: NAME,
  extension: ExtensionType.LoadParser,
  async load(url: string, { data }: ResolvedAsset = {}, loader?: Loader): Promise<Texture> {
    const response = await DOMAdapter.get().fetch(url);
    if (!response.ok) fail(`The server answered ${response.status}.`);
    const resource = await createImageBitmap(await response.blob(), {
      colorSpaceConversion: 'none',
      premultiplyAlpha: data?.alphaMode === 'premultiplied-alpha' ? 'none' : 'default',
    });
    const source = new ImageSource({ resource, resolution: getResolutionOfUrl(url), ...data });
    return createTexture(source, loader as Loader, url);
  },
  unload: (texture) => texture.destroy(true),
};
