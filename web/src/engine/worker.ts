import { handle, type Request } from './host';

// Safari runs this file a second time when a module's code imports from it. The first listener must stay.
self.onmessage ??= ({ data }: MessageEvent<Request>) => {
  void handle(data).then((reply) => postMessage(reply));
};
postMessage('ready');
