import { html, render, type TemplateResult } from 'lit';

import yeastAddress from '../../../datasets/bundled/yeast-train.arff?url';
import { workloads } from '../../bench/workloads.js';
import { Work } from '../engine/work';
import { messageOf } from '../figure/format';
import { palette } from '../figure/palette';

const milliseconds = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const samples = new Map<string, number[]>();
let running = false;
let status = '';

function row(name: string, title: string): TemplateResult {
  const times = [...(samples.get(name) ?? [])].sort((a, b) => a - b);
  const at = (share: number): string => milliseconds.format(times[Math.round(share * (times.length - 1))]);
  return html`<tr>
    <th scope="row">${title}</th>
    <td><b>${times.length > 0 ? at(0.5) : ''}</b></td>
    <td>${times.length > 0 ? `${at(0)}–${at(1)}` : ''}</td>
  </tr>`;
}

function show(): void {
  const place = document.getElementById('timings');
  if (!place) return;
  render(
    html`<p class="doors">
        <button class="button" aria-disabled=${running} @click=${() => void run()}>Run</button>
        <span role="status">${status}</span>
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Work</th>
            <th scope="col">Median, ms</th>
            <th scope="col">Range</th>
          </tr>
        </thead>
        <tbody>
          ${Object.entries(workloads).map(([name, { title }]) => row(name, title))}
        </tbody>
      </table>`,
    place,
  );
}

async function timeAll(): Promise<void> {
  const work = new Work(() => Promise.resolve(show()));
  const yeast = await work.bytes(yeastAddress);
  for (const [index, name] of Object.keys(workloads).entries()) {
    status = `Timing ${index + 1} of ${Object.keys(workloads).length}…`;
    const times: number[] = [];
    samples.set(name, times);
    for await (const time of work.stream('timeWorkload', name, yeast)) times.push(time);
  }
}

async function run(): Promise<void> {
  if (running) return;
  running = true;
  samples.clear();
  status = await timeAll().then(() => 'Done.', messageOf);
  running = false;
  show();
}

if (palette.styleSheet) document.adoptedStyleSheets = [palette.styleSheet];
show();
