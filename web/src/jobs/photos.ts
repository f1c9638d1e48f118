import type { Arcut, LabelMatrix, Labelling, Photo } from 'arcut';

import type { Job } from './job';
import { errorRate } from './tallies';

export interface Segmentation {
  labels: Labelling;
  /** Of the pixels, how many the cut keeps. */
  share: number;
}

export function* segment(
  arcut: Arcut,
  { photo, strokes }: { photo: Photo; strokes: LabelMatrix },
): Job<Segmentation> {
  const labels = arcut.segment(photo, strokes).values;
  const background = new Int8Array(labels.length);
  yield { labels, share: errorRate(arcut, labels, background) };
}
