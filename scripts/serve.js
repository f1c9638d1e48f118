import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/**
 * Serves a folder on this machine alone, as a plain static host would. Port 0 takes a free one.
 * `intercept` sees each request first, and returns true if it has answered.
 *
 * @param {string} folder
 * @param {{ port?: number, base?: string,
 *   intercept?: (...exchange: Parameters<import('node:http').RequestListener>) => unknown }} options
 */
export async function serve(folder, { port = 0, base = '/', intercept } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (intercept?.(request, response) === true) return;
    if (!request.url?.startsWith(base)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
