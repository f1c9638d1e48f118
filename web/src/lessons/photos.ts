import cat from '../../../datasets/bundled/cat.jpg?url';
import coffee from '../../../datasets/bundled/coffee.jpg?url';
import type { Work } from '../engine/work';
import type { Size } from '../views/geometry';
import { paint, type Stroke } from './strokes';

/** The brush's radius, in pixels. */
export const kPhotoBrush = 4;

// Small enough that the cut keeps up with the brush.
const kMostPixels = 451 * 300;

export const kPhotos = { coffee, cat };

/** The strokes that each picture starts with. To change them, paint in the figure and copy `strokes` from its link. */
export const kFirstStrokes = {
  drawing:
    '12wss7777bissa3mb4bmb_1fussfu77js77ly9qmbdbl8gxj2ipg7ipj2ipmbss_1x39duy77ss7xqzbvq9i0qzo4sss2uyssx3qm',
  coffee: '1do51gkc8i0kvfuti_03m2w26i039we_0pw26weatwep6rcxt_18nc86uk5att5ipw1p6qmqmgk_1ip39mb77n1c8',
  cat: '15r51doeek5ti_0xg4bvoi0xgx3_1ss26p66hpjgkn1qm_00q260qa3_12wip4bvofuxt',
  own: '',
};

export interface OpenPhoto {
  file: Blob;
  /** Scaled down for the cut. */
  pixels: ImageData;
}

function blankCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw the photo.');
  context.imageSmoothingQuality = 'high';
  return context;
}

export async function decodePhoto(file: Blob): Promise<OpenPhoto> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error('That file is not a picture that this browser can open.');
  });
  const scale = Math.min(1, Math.sqrt(kMostPixels / (bitmap.width * bitmap.height)));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = blankCanvas(width, height);
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return { file, pixels: context.getImageData(0, 0, width, height) };
}

/** Tells photos apart, so that each gets its own strokes back. */
export const checksum = ({ pixels }: OpenPhoto): string =>
  pixels.data.reduce((sum, byte) => (Math.imul(sum, 31) + byte) >>> 0, pixels.width).toString(36);

/** White where the label is 1 and clear elsewhere. Smoothing as it grows keeps steps out of its outline. */
function enlargeMask(labels: Int8Array, from: Size, to: Size): OffscreenCanvasRenderingContext2D {
  const fill = (context: OffscreenCanvasRenderingContext2D, inside: (pixel: number) => boolean): void => {
    const image = new ImageData(context.canvas.width, context.canvas.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] = inside(i) ? 0xffffffff : 0;
    context.putImageData(image, 0, 0);
  };
  const small = blankCanvas(from.width, from.height);
  fill(small, (pixel) => labels[pixel] === 1);
  const large = blankCanvas(to.width, to.height);
  large.drawImage(small.canvas, 0, 0, to.width, to.height);
  const { data } = large.getImageData(0, 0, to.width, to.height);
  fill(large, (pixel) => data[4 * pixel + 3] >= 128);
  return large;
}

/** A PNG of the photo's own size: the mask in white on black, or the object on transparency. */
export async function cutOut(
  { file, pixels }: OpenPhoto,
  labels: Int8Array,
  kind: 'mask' | 'object',
): Promise<Blob> {
  const bitmap = await createImageBitmap(file);
  const context = enlargeMask(labels, pixels, bitmap);
  if (kind === 'mask') {
    context.globalCompositeOperation = 'destination-over';
    context.fillRect(0, 0, bitmap.width, bitmap.height);
  } else {
    context.globalCompositeOperation = 'source-in';
    context.drawImage(bitmap, 0, 0);
  }
  bitmap.close();
  return context.canvas.convertToBlob();
}

/** It has no labels until strokes of both kinds show. */
export type PhotoCut = { labels?: Int8Array; share?: number };

export async function cutPhoto(work: Work, photo: ImageData, strokes: readonly Stroke[]): Promise<PhotoCut> {
  const known = paint(strokes, photo, kPhotoBrush, -1);
  if (!known.values.includes(0) || !known.values.includes(1)) return {};
  return work.ask('cutPhoto', photo, known);
}
