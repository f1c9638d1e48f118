import type { Arcut } from 'arcut';

import { workloads } from '../../bench/workloads.js';
import type { Job } from './job';

const kSamples = 5;
// Browsers blur their clocks, some to a millisecond, so short work is repeated.
const kShortestSample = 50;

/** The milliseconds of each sample, after one that warms up. */
export function* timeWorkload(
  arcut: Arcut,
  { name, yeast }: { name: string; yeast: ArrayBuffer },
): Job<number> {
  const work = workloads[name].prepare(arcut, new Uint8Array(yeast));
  for (let sample = 0; sample <= kSamples; sample++) {
    const start = performance.now();
    let repeats = 0;
    for (; performance.now() - start < kShortestSample; repeats++) work();
    yield sample === 0 ? undefined : (performance.now() - start) / repeats;
  }
}
