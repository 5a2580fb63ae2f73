import { isA } from '../classes.ts';
import type { ClassConverter } from '../convert/class-converter.ts';
import { addBbcodeFiles } from './bbcode-files.ts';
import { addDefaultFont } from './default-font.ts';
import { repertoires } from './font-data.ts';
import { BMFONT_ENDINGS, fontFile, OUTLINE_ENDINGS } from './font-file.ts';
import { fontResource } from './font-resource.ts';
import { repertoireOf, textsOf } from './repertoire.ts';

export const fonts: ClassConverter = {
  classes: ['Font'],
  endings: Object.fromEntries([...OUTLINE_ENDINGS, ...BMFONT_ENDINGS].map((ending) => [ending, 'FontFile'])),
  file: fontFile,
  resource: fontResource,
};

/** The controls that show text. */
export const texts: ClassConverter = {
  classes: ['Label', 'RichTextLabel', 'Button', 'LinkButton', 'ProgressBar', 'LineEdit', 'SpinBox', 'TabContainer'],
  scene(nodes, context) {
    const said = textsOf(nodes, context.clips.values());
    repertoires.set(context, repertoireOf(said));
    addDefaultFont(said, context);
    const richTexts = nodes.filter(({ type, properties }) => isA(type, 'RichTextLabel') && properties?.bbcode_enabled);
    if (richTexts.length > 0) addBbcodeFiles(textsOf(richTexts, context.clips.values()), context);
  },
};
