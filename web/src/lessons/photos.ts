import cat from '../../../datasets/bundled/cat.jpg?url';
import coffee from '../../../datasets/bundled/coffee.jpg?url';
import type { Work } from '../figure/work';
import type { Segmentation } from '../jobs/photos';
import { paint, stroke, type Stroke } from './strokes';

/** The brush's radius, in pixels. */
export const kPhotoBrush = 4;

// Small enough that the cut keeps up with the brush.
const kMostPixels = 451 * 300;

export const kPhotos = {
  coffee: {
    address: coffee,
    strokes: [
      stroke(1, 38, 14, 46, 34, 50, 58, 44, 82),
      stroke(0, 10, 8, 6, 50, 9, 90),
      stroke(0, 72, 6, 90, 30, 90, 70, 76, 94),
      stroke(1, 24, 34, 19, 56, 30, 81, 52, 89, 70, 74, 74, 46),
      stroke(1, 52, 9, 62, 20, 64, 34),
    ],
  },
  cat: {
    address: cat,
    strokes: [
      stroke(1, 16, 14, 38, 40, 56, 82),
      stroke(0, 93, 12, 88, 50, 93, 92),
      stroke(1, 80, 6, 70, 18, 71, 46, 64, 74),
      stroke(0, 2, 6, 2, 28),
      stroke(1, 8, 52, 12, 88, 44, 94),
    ],
  },
};

export async function decodePhoto(file: Blob): Promise<ImageData> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error('That file is not a picture that this browser can open.');
  });
  const scale = Math.min(1, Math.sqrt(kMostPixels / (bitmap.width * bitmap.height)));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw the photo.');
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

/** It has no labels until strokes of both kinds show. */
export type PhotoCut = { photo: ImageData } & Partial<Segmentation>;

export async function cutPhoto(work: Work, photo: ImageData, strokes: readonly Stroke[]): Promise<PhotoCut> {
  const known = paint(strokes, photo, kPhotoBrush, -1);
  if (!known.values.includes(0) || !known.values.includes(1)) return { photo };
  return { photo, ...(await work.ask('segment', { photo, strokes: known })) };
}
