// Copies what a figure shows into one SVG that needs no style sheet.
import { download } from './download';

const kMargin = 16;
const kPngScale = 2;
const kFont = ['font-family', 'font-size', 'font-weight'];
const kPaint = [
  ...kFont,
  ...['fill', 'fill-opacity', 'fill-rule', 'opacity', 'paint-order', 'text-anchor', 'dominant-baseline'],
  ...['stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin'],
  ...['vector-effect', 'shape-rendering'],
];

function create(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function stylesOf(element: Element, names: readonly string[]): Record<string, string> {
  const style = getComputedStyle(element);
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}

function boxOf(element: Element): Record<string, number> {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

function copyDrawing(source: Element, place: Record<string, number> = {}): SVGElement {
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

/** One <text> for each line that the browser wrapped the words into. */
function copyText(source: Text, parent: Element): SVGElement[] {
  const style = {
    ...stylesOf(parent, kFont),
    fill: getComputedStyle(parent).color,
    'dominant-baseline': 'central',
    lengthAdjust: 'spacingAndGlyphs',
  };
  const lines = new Map<number, SVGElement>();
  const range = new Range();
  for (const word of source.data.matchAll(/\S+/g)) {
    range.setStart(source, word.index);
    range.setEnd(source, word.index + word[0].length);
    const { x, y, right, height } = range.getBoundingClientRect();
    const line = lines.get(y) ?? create('text', { ...style, x, y: y + height / 2 });
    line.append(lines.has(y) ? ` ${word[0]}` : word[0]);
    // Keeps the layout where the page's font is missing.
    line.setAttribute('textLength', String(right - Number(line.getAttribute('x'))));
    lines.set(y, line);
  }
  return [...lines.values()];
}

function copy(node: Node, parent: Element): SVGElement[] {
  if (node instanceof Text) return copyText(node, parent);
  if (!(node instanceof Element) || node.matches('button, input, select, .unexported')) return [];
  if (node instanceof SVGElement) return [copyDrawing(node, boxOf(node))];
  if (node instanceof HTMLCanvasElement) {
    const image = { href: node.toDataURL(), preserveAspectRatio: 'none' };
    return [create('image', { ...image, ...boxOf(node), ...stylesOf(node, ['image-rendering']) })];
  }
  const copies = [...node.childNodes].flatMap((child) => copy(child, node));
  if (!node.matches('.scrolls')) return copies;
  // An inner <svg> clips what has scrolled out of sight.
  const box = boxOf(node);
  const clip = create('svg', { ...box, viewBox: Object.values(box).join(' ') });
  clip.append(...copies);
  return [clip];
}

async function rasterise(markup: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * kPngScale, image.height * kPngScale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function exportFigure(
  area: Element,
  paper: string,
  name: string,
  format: 'svg' | 'png',
): Promise<void> {
  const box = area.getBoundingClientRect();
  const size = { width: Math.ceil(box.width) + 2 * kMargin, height: Math.ceil(box.height) + 2 * kMargin };
  const corner = { x: box.x - kMargin, y: box.y - kMargin };
  const root = create('svg', { ...size, viewBox: [corner.x, corner.y, size.width, size.height].join(' ') });
  root.append(create('rect', { ...corner, ...size, fill: paper }), ...copy(area, area));
  const markup = new XMLSerializer().serializeToString(root);
  download(
    `${name}.${format}`,
    format === 'svg' ? new Blob([markup], { type: 'image/svg+xml' }) : await rasterise(markup),
  );
}
