// Copies what a figure shows into one SVG that needs no style sheet.
import { download } from './files';

const kMargin = 16;
const kPngScale = 2;
const kFont = ['font-family', 'font-size', 'font-weight'];
const kPaint = [
  ...kFont,
  ...['fill', 'fill-opacity', 'fill-rule', 'opacity', 'paint-order', 'text-anchor', 'dominant-baseline'],
  ...['stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin'],
  ...['vector-effect', 'shape-rendering'],
];

const kClear = 'rgba(0, 0, 0, 0)';

type Box = Record<'x' | 'y' | 'width' | 'height', number>;
type Measure = (part: Element | Range) => Box;

function create(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function stylesOf(element: Element, names: readonly string[]): Record<string, string> {
  const style = getComputedStyle(element);
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}

function copyDrawing(source: Element, place?: Box): SVGElement {
  const own = [...source.attributes].filter(
    ({ name }) => !/^(class|style|role|tabindex|aria-|data-)/.test(name),
  );
  const attributes = Object.fromEntries(own.map(({ name, value }) => [name, value]));
  const copy = create(source.tagName, { ...attributes, ...stylesOf(source, kPaint), ...place });
  for (const child of source.childNodes) {
    if (child instanceof Element) copy.append(copyDrawing(child));
    else if (child instanceof Text) copy.append(child.data);
  }
  return copy;
}

/** Browsers report a mixed colour as "color(srgb …)", which drawing programs cannot read. */
function plainColour(colour: string): string {
  const mixed = /^color\(srgb (\S+) (\S+) ([^ )]+)(?: \/ ([^)]+))?\)$/.exec(colour);
  if (!mixed) return colour;
  const channels = mixed.slice(1, 4).map((share) => Math.round(255 * Number(share)));
  return `rgba(${channels.join(', ')}, ${mixed.at(4) ?? 1})`;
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
    const stroke = plainColour(style.getPropertyValue(`border-${side}-color`));
    return thickness > 0 ? [{ d, stroke, 'stroke-width': thickness }] : [];
  });
  const rect = { ...box, rx: parseFloat(style.borderRadius), fill: plainColour(style.backgroundColor) };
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
    'dominant-baseline': 'central',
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
    // The length keeps the layout where the page's font is missing.
    const line = create('text', { ...style, x, y: y + height / 2, textLength: width });
    line.append(source.data.slice(start, end).replace(/[ \n]+/g, ' '));
    return line;
  });
}

function copy(node: Node, parent: Element, measure: Measure): SVGElement[] {
  if (node instanceof Text) return copyText(node, parent, measure);
  if (!(node instanceof Element)) return [];
  const style = getComputedStyle(node);
  const box = measure(node);
  if (style.display === 'none') return [];
  if (node instanceof HTMLInputElement && node.type === 'checkbox') return copyCheckbox(node, box);
  if (node.matches('button, input, select')) return [];
  if (node instanceof SVGElement) return [copyDrawing(node, box)];
  if (node instanceof HTMLCanvasElement) {
    const image = { href: node.toDataURL(), preserveAspectRatio: 'none' };
    return [create('image', { ...image, ...box, ...stylesOf(node, ['image-rendering']) })];
  }
  const children = [...node.childNodes].flatMap((child) => copy(child, node, measure));
  if (style.overflow === 'visible') return [...copyBox(style, box), ...children];
  // An inner <svg> clips what has scrolled out of sight.
  const clip = create('svg', { ...box, viewBox: Object.values(box).join(' ') });
  clip.append(...children);
  return [...copyBox(style, box), clip];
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
  const { width, height } = measure(stage);
  const size = { width: Math.round(width) + 2 * kMargin, height: Math.round(height) + 2 * kMargin };
  const root = create('svg', { ...size, viewBox: [-kMargin, -kMargin, size.width, size.height].join(' ') });
  const fill = getComputedStyle(stage.parentElement ?? stage).backgroundColor;
  root.append(create('rect', { x: -kMargin, y: -kMargin, ...size, fill }), ...copy(stage, stage, measure));
  return root;
}

/** Hides the controls while `act` runs. The shell keeps its height meanwhile, so that the page does not scroll. */
function withoutControls<Result>(stage: HTMLElement, act: () => Result): Result {
  const shell = stage.parentElement ?? stage;
  shell.style.height = getComputedStyle(shell).height;
  stage.classList.add('exporting');
  try {
    return act();
  } finally {
    stage.classList.remove('exporting');
    shell.style.height = '';
  }
}

async function rasterise(markup: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * kPngScale, image.height * kPngScale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function exportFigure(stage: HTMLElement, name: string, format: 'svg' | 'png'): Promise<void> {
  const markup = new XMLSerializer().serializeToString(withoutControls(stage, () => copyStage(stage)));
  const content = format === 'svg' ? new Blob([markup], { type: 'image/svg+xml' }) : await rasterise(markup);
  download(`${name}.${format}`, content);
}
