/** Our own drawings of the default theme's icons, in its sizes and colours, as the content of an SVG. */

const LIGHT = '#fff';
const DARK = '#1a1a1a';

function slab(width: number, radius: number, fill: string, opacity: number): string {
  return `<rect x="1" y="1" width="${width}" height="14" rx="${radius}" fill="${fill}" opacity="${opacity}"/>`;
}

function disc(x: number, radius: number, fill: string, opacity = 1): string {
  return `<circle cx="${x}" cy="8" r="${radius}" fill="${fill}" opacity="${opacity}"/>`;
}

function stroke(points: string, color: string, cap = 'butt'): string {
  return `<polyline points="${points}" fill="none" stroke="${color}" stroke-width="2" stroke-linecap="${cap}"/>`;
}

const ARROW = '#a6a6a6';
const KNOB = disc(8, 7, LIGHT, 0.75);

const DRAWINGS: [item: RegExp, drawing: string][] = [
  [/^CheckBox\/checked/, slab(14, 2.3, LIGHT, 0.75) + stroke('3.5,8.4 6,10.8 12.2,4.5', DARK)],
  [/^CheckBox\/unchecked/, slab(14, 2.3, DARK, 0.5)],
  [/^CheckBox\/radio_checked/, KNOB + disc(8, 4, DARK)],
  [/^CheckBox\/radio_unchecked/, disc(8, 7, DARK, 0.5)],
  [/^CheckButton\/checked/, slab(30, 7, LIGHT, 0.75) + disc(24, 5, DARK)],
  [/^CheckButton\/unchecked/, slab(30, 7, DARK, 0.5) + disc(8, 5, LIGHT, 0.5)],
  [/^.Slider\/grabber_highlight/, disc(8, 7, LIGHT)],
  [/^.Slider\/grabber/, KNOB],
  [/^HSlider\/tick/, `<rect x="1" width="2" height="8" fill="${LIGHT}" opacity="0.25"/>`],
  [/^VSlider\/tick/, `<rect y="1" width="8" height="2" fill="${LIGHT}" opacity="0.25"/>`],
  [/^OptionButton\/arrow/, stroke('2,4 6,8 10,4', ARROW, 'round')],
];

/** `item` is as in `CheckBox/checked`. An icon that only takes up room has no drawing. */
export function defaultIconSvg(item: string, [width, height]: number[], scale: number): string | undefined {
  const drawing = DRAWINGS.find(([pattern]) => pattern.test(item))?.[1];
  const size = `width="${Math.round(width * scale)}" height="${Math.round(height * scale)}"`;
  const group = `<g opacity="${item.endsWith('_disabled') ? 0.5 : 1}">${drawing}</g>`;
  return drawing && `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}">${group}</svg>`;
}
