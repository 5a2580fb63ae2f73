/** Reads a BMFont file, in its text form or its binary one. */
import { ImportError, type Place } from '../errors.ts';
import { decodeText } from '../text/decode.ts';

/** One record, such as a `char` line, with the field names of the text form. */
interface Entry {
  kind: string;
  fields: Record<string, number | string | undefined>;
}

export interface BmChar {
  id: number;
  /** Its x, y, width and height on its page. */
  region: number[];
  /** From the top left of its line. */
  offset: number[];
  advance: number;
  page: number;
  /** In a packed font, the bit of its channel: blue, green, red, then alpha. */
  channel: number;
}

export interface BmFont {
  size: number;
  lineHeight: number;
  base: number;
  hasOutline: boolean;
  isPacked: boolean;
  /** What the red, green, blue and alpha channels hold. */
  channels: number[];
  /** File names, by page. */
  pages: Map<number, string>;
  chars: BmChar[];
  kernings: [first: number, second: number, amount: number][];
}

const DEFAULT_SIZE = 16;
/** Windows' character sets, by name and by number, with their code pages. */
const CHARSETS: [name: string, id: number, codePage: number][] = [
  ['ANSI', 0, 1252],
  ['ASCII', 0, 1252],
  ['', 0, 1252],
  ['EASTEUROPE', 0xee, 1250],
  ['RUSSIAN', 0xcc, 1251],
  ['GREEK', 0xa1, 1253],
  ['TURKISH', 0xa2, 1254],
  ['HEBREW', 0xb1, 1255],
  ['ARABIC', 0xb2, 1256],
  ['BALTIC', 0xba, 1257],
  ['VIETNAMESE', 0xa3, 1258],
];

function textEntries(text: string): Entry[] {
  return text.split('\n').map((line) => {
    const pairs = [...line.matchAll(/(?<!\w)(\w+)=(?:"([^"]*)"?|(\S*))/g)];
    const fields = Object.fromEntries(pairs.map(([, name, quoted, bare]) => [name, quoted ?? bare]));
    return { kind: line.trim().split(/\s/, 1)[0], fields };
  });
}

/** The blocks of the binary form, by type: each field's name and its size in bytes. `_` is one that we do not need. */
const BLOCKS = new Map([
  [1, { kind: 'info', layout: 'size:2 flags:1 charset:1 _:9 outline:1' }],
  [2, { kind: 'common', layout: 'lineHeight:2 base:2 _:6 packed:1 alphaChnl:1 redChnl:1 greenChnl:1 blueChnl:1' }],
  [4, { kind: 'char', layout: 'id:4 x:2 y:2 width:2 height:2 xoffset:2 yoffset:2 xadvance:2 page:1 chnl:1' }],
  [5, { kind: 'kerning', layout: 'first:4 second:4 amount:2' }],
]);
const [PAGES_BLOCK, UNICODE_FLAG, BLOCK_HEADER_BYTES] = [3, 0x40, 5];

function blockEntries(type: number, block: Uint8Array): Entry[] {
  if (type === PAGES_BLOCK) {
    const files = new TextDecoder().decode(block).split('\0').slice(0, -1);
    return files.map((file, id) => ({ kind: 'page', fields: { id, file } }));
  }
  const { kind, layout = '' } = BLOCKS.get(type) ?? {};
  if (!kind) return [];
  const columns = layout.split(' ').map((column) => column.split(':'));
  const stride = columns.reduce((sum, [, size]) => sum + Number(size), 0);
  const count = Math.min(Math.floor(block.length / stride), kind === 'info' ? 1 : Infinity);
  const view = new DataView(block.buffer, block.byteOffset, block.length);
  let at = 0;
  const next = (size: number): number => {
    const from = at;
    at += size;
    return size === 4 ? view.getInt32(from, true) : size === 2 ? view.getInt16(from, true) : view.getUint8(from);
  };
  return Array.from({ length: count }, () => ({
    kind,
    fields: Object.fromEntries(columns.map(([name, size]) => [name, next(Number(size))])),
  }));
}

function binaryEntries(bytes: Uint8Array, place: Place): Entry[] {
  if (bytes[3] !== 3) throw new ImportError(place, `this is version ${bytes[3]} of BMFont, and only 3 can be read.`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const blocks: Entry[][] = [];
  for (let at = 4; at + BLOCK_HEADER_BYTES <= bytes.length; ) {
    const end = at + BLOCK_HEADER_BYTES + view.getUint32(at + 1, true);
    if (end > bytes.length) throw new ImportError(place, `the BMFont block at byte ${at} is cut short.`);
    blocks.push(blockEntries(bytes[at], bytes.subarray(at + BLOCK_HEADER_BYTES, end)));
    at = end;
  }
  return blocks.flat();
}

function whole(entry: Entry | undefined, name: string): number {
  return Number.parseInt(String(entry?.fields[name]), 10) | 0;
}

/** A font that is not marked as Unicode numbers its characters by a code page. */
function codePointReader(info: Entry | undefined): (id: number) => number {
  const { charset = '' } = info?.fields ?? {};
  const codePage = CHARSETS.find(([name, id]) => id === charset || name === String(charset).toUpperCase())?.[2];
  if (!info || !codePage || whole(info, 'unicode') || whole(info, 'flags') & UNICODE_FLAG) return (id) => id;
  const decoder = new TextDecoder(`windows-${codePage}`);
  return (id) => (id > 0xff || id < 0 ? -1 : decoder.decode(Uint8Array.of(id)).charCodeAt(0));
}

export function readBmFont(bytes: Uint8Array, place: Place): BmFont {
  const isBinary = String.fromCharCode(...bytes.subarray(0, 3)) === 'BMF';
  const entries = isBinary ? binaryEntries(bytes, place) : textEntries(decodeText(bytes));
  const all = (kind: string): Entry[] => entries.filter((entry) => entry.kind === kind);
  const [[info], [common], chars] = ['info', 'common', 'char'].map(all);
  if (!common || chars.length === 0) {
    throw new ImportError(place, 'this is not a BMFont file in the text or binary form: it lists no characters.');
  }
  const codePoint = codePointReader(info);
  const channels = ['red', 'green', 'blue', 'alpha'].map((name) => whole(common, `${name}Chnl`));
  return {
    size: Math.abs(whole(info, 'size')) || DEFAULT_SIZE,
    lineHeight: whole(common, 'lineHeight'),
    base: whole(common, 'base'),
    hasOutline: whole(info, 'outline') > 0,
    isPacked: (whole(common, 'packed') & 1) === 1,
    channels,
    pages: new Map(all('page').map((page) => [whole(page, 'id'), String(page.fields.file ?? '')])),
    chars: chars.map((char) => ({
      id: codePoint(whole(char, 'id')),
      region: ['x', 'y', 'width', 'height'].map((name) => whole(char, name)),
      offset: [whole(char, 'xoffset'), whole(char, 'yoffset')],
      advance: whole(char, 'xadvance') < 0 ? whole(char, 'width') + 1 : whole(char, 'xadvance'),
      page: whole(char, 'page'),
      channel: whole(char, 'chnl'),
    })),
    kernings: all('kerning').map((pair) => [
      codePoint(whole(pair, 'first')),
      codePoint(whole(pair, 'second')),
      whole(pair, 'amount'),
    ]),
  };
}
