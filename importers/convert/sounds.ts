import type { ClassConverter } from './class-converter.ts';
import { soundUrl } from './embedded-media.ts';
import { importedProperties } from './media.ts';
import { weigh } from './values.ts';

export const sounds: ClassConverter = {
  classes: ['AudioStreamWAV', 'AudioStreamOggVorbis', 'AudioStreamMP3'],
  endings: { wav: 'AudioStreamWAV', ogg: 'AudioStreamOggVorbis', mp3: 'AudioStreamMP3' },
  file: ({ path }, context) => ({
    url: context.media.copy(path),
    properties: context.properties(importedProperties(path, context.loader)),
  }),
  resource({ type, properties, place }, context) {
    context.spend(weigh(properties.get('data') ?? null) / 4);
    const url = soundUrl(type, properties);
    if (!url && (properties.get('data') || properties.get('packet_sequence')))
      context.warn(place, `this ${type} is in a form that browsers cannot play or show. Give it a file of its own.`);
    return { url, properties: context.propertiesExcept(properties, 'packet_sequence') };
  },
};
