// Copies what a figure shows into one SVG that needs no style sheet, and none of the features that drawing programs lack.
import { download } from './files';
import { unfold } from './presence';

const kMargin = 16;
const kPngScale = 2;
// Safari draws nothing on a larger canvas.
const kMostPixels = 16e6;
// Nearly every computer has one of these, and their letters are equally wide.
const kCommonFont = "Arial, Helvetica, 'Liberation Sans', sans-serif";
// How far below the middle of a line these fonts have their baseline, as a share of their size.
const kBaseline = 0.35;
const kFont = ['font-family', 'font-size', 'font-weight'];
const kPaint = [
  ...kFont,
  ...['fill', 'fill-opacity', 'fill-rule', 'opacity', 'paint-order', 'text-anchor'],
  ...['stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin'],
  'shape-rendering',
];

const kClear = 'rgba(0, 0, 0, 0)';

type Box = Record<'x' | 'y' | 'width' | 'height', number>;
type Measure = (part: Element | Range) => Box;

type Attributes = Record<string, string | number>;

/** Drawing programs read neither "rgba(…)" nor "color(srgb …)", so a colour's opacity becomes an attribute. */
function plainPaint(name: 'fill' | 'stroke', attributes: Attributes): Attributes {
  const match = /^(rgba\(|color\(srgb )(.*)\)$/.exec(String(attributes[name]));
  if (!match) return {};
  const [red, green, blue, alpha = 1] = match[2].split(/[ ,/]+/).map(Number);
  const channels = [red, green, blue].map((value) => Math.round(match[1] === 'rgba(' ? value : 255 * value));
  const { [`${name}-opacity`]: opacity = 1 } = attributes;
  return { [name]: `rgb(${channels.join(', ')})`, [`${name}-opacity`]: alpha * Number(opacity) };
}

function create(tag: string, attributes: Attributes): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  const plain = { ...attributes, ...plainPaint('fill', attributes), ...plainPaint('stroke', attributes) };
  for (const [name, value] of Object.entries(plain)) element.setAttribute(name, String(value));
  return element;
}

function stylesOf(element: Element, names: readonly string[]): Record<string, string> {
  const style = getComputedStyle(element);
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}

/** A stroke that ignores its drawing's scale would also ignore a PNG's, so it is given in the drawing's units. */
function scaledStroke(source: Element): Attributes {
  const { vectorEffect, strokeWidth, strokeDasharray } = getComputedStyle(source);
  const matrix = vectorEffect === 'non-scaling-stroke' && (source as SVGGraphicsElement).getCTM();
  if (!matrix) return {};
  const scaled = (lengths: string): string =>
    lengths.replace(/[\d.]+/g, (length) => (Number(length) / Math.hypot(matrix.a, matrix.b)).toFixed(3));
  return { 'stroke-width': scaled(strokeWidth), 'stroke-dasharray': scaled(strokeDasharray) };
}

const baselineOf = (source: Element): number => kBaseline * parseFloat(getComputedStyle(source).fontSize);

function copyDrawing(source: Element, place?: Box): SVGElement {
  const own = [...source.attributes].filter(
    ({ name }) => !/^(class|style|role|tabindex|aria-|data-)/.test(name),
  );
  const attributes = Object.fromEntries(own.map(({ name, value }) => [name, value]));
  if (source instanceof SVGTextElement) {
    attributes.transform = `${source.getAttribute('transform') ?? ''} translate(0 ${baselineOf(source)})`;
  }
  const paint = { ...stylesOf(source, kPaint), ...scaledStroke(source) };
  const copy = create(source.tagName, { ...attributes, ...paint, ...place });
  for (const child of source.childNodes) {
    if (child instanceof Element) copy.append(copyDrawing(child));
    else if (child instanceof Text) copy.append(child.data);
  }
  return copy;
}

/** An element's background and borders. */
function copyBox(style: CSSStyleDeclaration, box: Box): SVGElement[] {
  const { x, y, width, height } = box;
  const sides = {
    top: `M${x} ${y}h${width}`,
    right: `M${x + width} ${y}v${height}`,
    bottom: `M${x} ${y + height}h${width}`,
    left: `M${x} ${y}v${height}`,
  };
  const borders = Object.entries(sides).flatMap(([side, d]) => {
    const thickness = parseFloat(style.getPropertyValue(`border-${side}-width`));
    const stroke = style.getPropertyValue(`border-${side}-color`);
    return thickness > 0 ? [{ d, stroke, 'stroke-width': thickness }] : [];
  });
  const rect = { ...box, rx: parseFloat(style.borderRadius), fill: style.backgroundColor };
  if (borders.length === 4) {
    const [{ stroke, 'stroke-width': thickness }] = borders;
    return [create('rect', { ...rect, stroke, 'stroke-width': thickness })];
  }
  const background = rect.fill === kClear ? [] : [create('rect', rect)];
  return [...background, ...borders.map((border) => create('path', border))];
}

function copyCheckbox(source: HTMLInputElement, box: Box): SVGElement[] {
  const pen = { fill: 'none', stroke: getComputedStyle(source).accentColor };
  const tick = create('path', { ...pen, 'stroke-width': 2, d: `M${box.x + 3} ${box.y + 7}l3 3l4 -7` });
  return [create('rect', { ...box, ...pen, rx: 2 }), ...(source.checked ? [tick] : [])];
}

/** One <text> for each line that the browser wrapped the words into. */
function copyText(source: Text, parent: Element, measure: Measure): SVGElement[] {
  const style = {
    ...stylesOf(parent, kFont),
    fill: getComputedStyle(parent).color,
    lengthAdjust: 'spacingAndGlyphs',
  };
  const lines = new Map<number, { start: number; end: number }>();
  const range = new Range();
  const boxOf = (start: number, end: number): Box => {
    range.setStart(source, start);
    range.setEnd(source, end);
    return measure(range);
  };
  // Letter by letter, since a long name may break anywhere.
  for (const { 0: letter, index } of source.data.matchAll(/\S/gu)) {
    const end = index + letter.length;
    const top = Math.round(boxOf(index, end).y);
    lines.set(top, { start: lines.get(top)?.start ?? index, end });
  }
  return Array.from(lines.values(), ({ start, end }) => {
    const { x, y, width, height } = boxOf(start, end);
    // In a browser, the length keeps the layout even where the font is missing.
    const line = create('text', { ...style, x, y: y + height / 2 + baselineOf(parent), textLength: width });
    line.append(source.data.slice(start, end).replace(/[ \n]+/g, ' '));
    return line;
  });
}

/** Inkscape does not clip an inner <svg> by itself. */
function clipped(box: Box, parts: SVGElement[]): SVGElement[] {
  const id = `clip_${Object.values(box).join('_')}`;
  const path = create('clipPath', { id });
  path.append(create('rect', box));
  const group = create('g', { 'clip-path': `url(#${id})` });
  group.append(...parts);
  return [path, group];
}

function copy(node: Node, parent: Element, measure: Measure): SVGElement[] {
  if (node instanceof Text) return copyText(node, parent, measure);
  if (!(node instanceof Element)) return [];
  const style = getComputedStyle(node);
  const box = measure(node);
  if (style.display === 'none') return [];
  if (node instanceof HTMLInputElement && node.type === 'checkbox') return copyCheckbox(node, box);
  if (node.matches('button, input, select')) return [];
  if (node instanceof SVGElement) return clipped(box, [copyDrawing(node, box)]);
  if (node instanceof HTMLCanvasElement) {
    const image = create('image', {
      preserveAspectRatio: 'none',
      ...box,
      ...stylesOf(node, ['image-rendering']),
    });
    image.setAttributeNS('http://www.w3.org/1999/xlink', 'xlink:href', node.toDataURL());
    return [image];
  }
  const children = [...node.childNodes].flatMap((child) => copy(child, node, measure));
  return [...copyBox(style, box), ...(style.overflow === 'visible' ? children : clipped(box, children))];
}

/** Measures from the stage's corner in the figure's own pixels, whatever scale the host page shows it at. */
function measureFrom(stage: HTMLElement): Measure {
  const shown = stage.getBoundingClientRect();
  const style = getComputedStyle(stage);
  const [across, down] = [shown.width / parseFloat(style.width), shown.height / parseFloat(style.height)];
  const rounded = (length: number): number => Math.round(100 * length) / 100;
  return (part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return {
      x: rounded((x - shown.x) / across),
      y: rounded((y - shown.y) / down),
      width: rounded(width / across),
      height: rounded(height / down),
    };
  };
}

function copyStage(stage: HTMLElement): SVGElement {
  const measure = measureFrom(stage);
  const { scrollWidth: width, scrollHeight: height } = stage;
  const size = { width: width + 2 * kMargin, height: height + 2 * kMargin };
  const root = create('svg', { ...size, viewBox: [-kMargin, -kMargin, size.width, size.height].join(' ') });
  const fill = getComputedStyle(stage.parentElement ?? stage).backgroundColor;
  root.append(create('rect', { x: -kMargin, y: -kMargin, ...size, fill }), ...copy(stage, stage, measure));
  return root;
}

/** Lays the stage out for a picture while it is copied. The shell keeps its height, so that the page does not scroll. */
function copyWhole(stage: HTMLElement): SVGElement {
  const shell = stage.parentElement ?? stage;
  shell.style.height = getComputedStyle(shell).height;
  stage.style.fontFamily = kCommonFont;
  stage.style.flex = 'none';
  const fold = unfold(stage);
  try {
    return copyStage(stage);
  } finally {
    stage.style.cssText = '';
    fold();
    shell.style.height = '';
  }
}

async function rasterise(markup: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const scale = Math.min(kPngScale, Math.sqrt(kMostPixels / (image.width * image.height)));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function exportFigure(stage: HTMLElement, name: string, format: 'svg' | 'png'): Promise<void> {
  const markup = new XMLSerializer().serializeToString(copyWhole(stage));
  const content = format === 'svg' ? new Blob([markup], { type: 'image/svg+xml' }) : await rasterise(markup);
  download(`${name}.${format}`, content);
}
