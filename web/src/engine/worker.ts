import { Host } from './host';
import type { Request } from './protocol';

const host = new Host();

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  void host.handle(data).then((reply) => postMessage(reply));
});
postMessage('ready');
