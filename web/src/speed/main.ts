// Times the benchmarks' workloads in this browser.
import { median } from 'd3-array';
import { html, render } from 'lit';

import yeastAddress from '../../../datasets/bundled/yeast-train.arff?url';
import { workloads } from '../../bench/workloads.js';
import { Work } from '../engine/work';
import { messageOf } from '../figure/format';
import { palette } from '../figure/palette';

const [button, status, rows] = document.querySelectorAll<HTMLElement>('button, [role=status], tbody');
const { format } = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const names = Object.keys(workloads);

/** `samples` has the times of each workload that has run so far. */
function show(samples: readonly number[][]): void {
  const row = (name: string, index: number): unknown => {
    const times = samples.at(index);
    return html`<tr>
      <th scope="row">${workloads[name].title}</th>
      <td><b>${times && format(median(times) ?? NaN)}</b></td>
      <td>${times && `${format(Math.min(...times))}–${format(Math.max(...times))}`}</td>
    </tr>`;
  };
  render(names.map(row), rows);
}

async function timeAll(): Promise<void> {
  const work = new Work(() => Promise.resolve());
  const samples: number[][] = [];
  for (const [index, name] of names.entries()) {
    status.textContent = `Timing ${index + 1} of ${names.length}…`;
    const times: number[] = [];
    for await (const time of work.stream('timeWorkload', name, await work.bytes(yeastAddress)))
      times.push(time);
    samples.push(times);
    show(samples);
  }
}

async function run(): Promise<void> {
  if (button.ariaDisabled) return;
  button.ariaDisabled = 'true';
  status.textContent = await timeAll().then(() => 'Done.', messageOf);
  button.ariaDisabled = null;
}

button.addEventListener('click', () => void run());
if (palette.styleSheet) document.adoptedStyleSheets = [palette.styleSheet];
show([]);
