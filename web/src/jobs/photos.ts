import type { Arcut, LabelMatrix, Labelling, Photo } from 'arcut';

import type { Job } from '../engine/protocol';

export function* segment(
  arcut: Arcut,
  { photo, strokes }: { photo: Photo; strokes: LabelMatrix },
): Job<Labelling> {
  yield arcut.segment(photo, strokes).values;
}
