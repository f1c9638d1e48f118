// The jobs that need the largest WebAssembly module, which has the file readers and multi-label learning.
import type { Arcut, LabelMatrix, Photo } from 'arcut';

import { workloads } from '../../bench/workloads.js';
import { errorRate } from './core';

export * from './classes';
export * from './points';
export * from './tables';
export * from './tags';

/** A photo's labels, and the share of its pixels that the cut keeps. */
export function cutPhoto(arcut: Arcut, photo: Photo, strokes: LabelMatrix) {
  const labels = arcut.segment(photo, strokes).values;
  return { labels, share: errorRate(arcut, labels, new Int8Array(labels.length)) };
}

const kSamples = 5;
// Browsers blur their clocks, some to a millisecond, so short work is repeated.
const kShortestSample = 50;

/** The milliseconds of each sample, after one that warms up. */
export function* timeWorkload(arcut: Arcut, name: string, yeast: ArrayBuffer) {
  const work = workloads[name].prepare(arcut, new Uint8Array(yeast));
  for (let sample = 0; sample <= kSamples; sample++) {
    const start = performance.now();
    let repeats = 0;
    for (; performance.now() - start < kShortestSample; repeats++) work();
    yield sample === 0 ? undefined : (performance.now() - start) / repeats;
  }
}
