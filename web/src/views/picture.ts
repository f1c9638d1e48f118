// A picture, with labellings of its pixels and the cuts between them laid over it.
import { html, nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

import type { Tone } from '../figure/parts';
import { Pen, type Draw } from './pen';
import { View, viewOf, type Point } from './view';

type Pixels = ArrayLike<number>;

export interface Picture {
  label: string;
  width: number;
  height: number;
  /** One value a pixel, from black at 0 to white at 1, or four bytes a pixel. */
  image?: Pixels;
  /** Each pixel's label, or its probability of 1. Paints over the image. */
  labels?: Pixels;
  /** Marks the pixels where `labels` differs from it. */
  truth?: Pixels;
  /** Dims the image outside this labelling. */
  spotlight?: Pixels | undefined;
  cuts?: readonly { labels: Pixels; tone: Tone }[];
  overlay?: unknown;
  draw?: Draw;
}

const kLargestPixelated = 128;
// In hundredths of the screen's height. The rest is for the brushes.
const kTallest = 55;

/** The pixels that pass a test, as one rectangle a run. */
function area(
  { width, height }: Picture,
  pixels: Pixels,
  inside: (value: number, pixel: number) => boolean,
): string {
  let path = '';
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const start = x;
      while (x < width && inside(pixels[y * width + x] ?? 0, y * width + x)) x++;
      if (x > start) path += `M${start} ${y}H${x}v1H${start}z`;
    }
  }
  return path;
}

function border({ width, height }: Picture, labels: Pixels): string {
  let path = '';
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const i = y * width + x;
      if (x > 0 && labels[i] !== labels[i - 1]) path += `M${x} ${y}v1`;
      if (y > 0 && labels[i] !== labels[i - width]) path += `M${x} ${y}h1`;
    }
  }
  return path;
}

function toImageData({ width, height }: Picture, image: Pixels): ImageData {
  const result = new ImageData(width, height);
  if (image.length === result.data.length) {
    result.data.set(image);
    return result;
  }
  for (let i = 0; i < image.length; i++) {
    // Noise overshoots black and white, so leave it some room.
    result.data.fill(64 + 128 * (image[i] ?? 0), 4 * i, 4 * i + 3);
    result.data[4 * i + 3] = 255;
  }
  return result;
}

function drawLabels(picture: Picture, labels: Pixels): TemplateResult {
  const { width, height, truth } = picture;
  return svg`<rect class="solid off" width=${width} height=${height} />
    <path class="solid crisp rule" d=${area(picture, labels, (value) => value > 0 && value < 1)} />
    <path class="solid crisp on" d=${area(picture, labels, (value) => value >= 1)} />
    ${truth ? svg`<path class="solid crisp ink" d=${area(picture, labels, (value, pixel) => value !== truth[pixel])} />` : nothing}`;
}

class PictureView extends View<Picture> {
  private readonly pen = new Pen(this, () => this.scene.draw);
  private painted: Pixels | undefined;

  protected draw(picture: Picture, shownWidth: number): TemplateResult {
    const { width, height, labels, spotlight, cuts = [] } = picture;
    const stroke = shownWidth < 160 ? 1.25 : 2;
    const kind = width <= kLargestPixelated ? 'pixelated' : '';
    const canvas = html`<canvas class=${kind} width=${width} height=${height}></canvas>`;
    return html`${picture.image ? canvas : nothing}
      <svg
        class=${picture.draw ? 'drawable' : ''}
        viewBox="0 0 ${width} ${height}"
        role=${picture.draw ? 'group' : 'img'}
        aria-label=${picture.label}
      >
        ${labels ? drawLabels(picture, labels) : nothing}
        ${spotlight ? svg`<path class="crisp" fill="#10141a" fill-opacity="0.78" d=${guard([spotlight], () => area(picture, spotlight, (value) => value === 0))} />` : nothing}
        ${cuts.map(({ labels: sides, tone }) =>
          guard([sides, stroke], () => {
            const d = border(picture, sides);
            return svg`<path class="line unscaled paper" stroke-width=${stroke * 1.8} d=${d} />
            <path class="line unscaled cut ${tone}" stroke-width=${stroke} d=${d} />`;
          }),
        )}
        ${picture.overlay} ${this.pen.surface(picture.label, width, height)}
      </svg>`;
  }

  protected override updated(): void {
    super.updated();
    const { width, height, image } = this.scene;
    this.style.maxWidth = `${(kTallest * width) / height}svh`;
    const canvas = this.querySelector('canvas');
    if (!image) this.painted = undefined;
    if (!canvas || !image || image === this.painted) return;
    canvas.getContext('2d')?.putImageData(toImageData(this.scene, image), 0, 0);
    this.painted = image;
  }

  protected override tipAt([across, down]: Point): string {
    const { width, height, image, labels, draw } = this.scene;
    const x = Math.min(width - 1, Math.floor(across * width));
    const y = Math.min(height - 1, Math.floor(down * height));
    const value = (labels ?? (image?.length === width * height ? image : undefined))?.[y * width + x];
    return value === undefined || draw ? '' : `Pixel ${x + 1}, ${y + 1}: ${Number(value.toFixed(2))}`;
  }
}

export const picture = viewOf('picture', PictureView);
