// node web/bench/node.js WORKLOAD YEAST_FILE: speaks the line protocol that native/bench/main.cpp describes.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { load } from 'arcut';

import { workloads } from './workloads.js';

const [name, yeast] = process.argv.slice(2);
const work = workloads[name].prepare(await load(), readFileSync(yeast));
// V8 optimises WebAssembly only once it has run for a while.
for (const end = performance.now() + 1000; performance.now() < end;) work();
console.log();
for await (const line of createInterface(process.stdin)) {
  const repeats = Number(line);
  const [cpuStart, start] = [process.cpuUsage(), performance.now()];
  const [answer] = Array.from({ length: repeats }, work);
  const wall = (performance.now() - start) / 1e3 / repeats;
  const { user, system } = process.cpuUsage(cpuStart);
  console.log(JSON.stringify({ wall, cpu: (user + system) / 1e6 / repeats, answer }));
}
