import { Host } from './host';
import type { Request } from './protocol';

const host = new Host();

// Safari runs this file a second time when a module's code imports from it. The first host must stay.
self.onmessage ??= ({ data }: MessageEvent<Request>) => {
  void host.handle(data).then((reply) => postMessage(reply));
};
postMessage('ready');
