import { answer } from './answer.js';

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
worker.onmessage = async ({ data }) => {
  const output = document.createElement('output');
  output.textContent = `page: ${await answer()}; worker: ${data}`;
  document.body.append(output);
};
