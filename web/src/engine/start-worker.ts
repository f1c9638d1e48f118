import address from './worker?worker&url';

/** A worker's script must share the page's origin, but a Blob may import one from anywhere. */
export function startWorker(): Worker {
  const script = new URL(address, import.meta.url);
  if (script.origin === location.origin) return new Worker(script, { type: 'module' });
  const stub = URL.createObjectURL(
    new Blob([`import ${JSON.stringify(script)};`], { type: 'text/javascript' }),
  );
  const worker = new Worker(stub, { type: 'module' });
  for (const type of ['message', 'error']) {
    worker.addEventListener(type, () => URL.revokeObjectURL(stub), { once: true });
  }
  return worker;
}
