// Safari's engine, through WebKitGTK's WebDriver on a virtual display.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { eventually, hostSite, SCRIPT } from '../support/embedding.js';
import { chain } from '../support/samples.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startWebKit(t) {
  const port = await freePort();
  const driver = spawn('xvfb-run', ['-a', 'WebKitWebDriver', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
  });
  t.after(() => process.kill(-driver.pid));
  const post = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: 'POST',
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  await eventually(() => fetch(`http://127.0.0.1:${port}/status`));
  const { sessionId } = await post('/session', { capabilities: {} });
  return {
    open: (url) => post(`/session/${sessionId}/url`, { url }),
    evaluate: (code) => post(`/session/${sessionId}/execute/sync`, { script: `return ${code}`, args: [] }),
  };
}

test('WebKit solves a game, trains, and follows the host’s theme', async (t) => {
  const figure = "document.querySelector('arcut-demo').shadowRoot.lastElementChild";
  const game = await hostSite(
    t,
    `${SCRIPT}<arcut-demo lesson="game" state="step=999" data='${JSON.stringify(chain)}'></arcut-demo>`,
  );
  const training = await hostSite(t, `${SCRIPT}<arcut-demo lesson="training"></arcut-demo>`);
  const webkit = await startWebKit(t);
  const description = () => webkit.evaluate(`${figure}.shadowRoot.querySelector('.say').textContent`);

  await webkit.open(game.url);
  await eventually(async () => assert.match(await description(), /2\.5/));
  await webkit.evaluate("document.body.style.color = 'white'");
  await eventually(async () => assert.equal(await webkit.evaluate(`${figure}.theme`), 'dark'));

  await webkit.open(training.url);
  await eventually(async () => assert.match(await description(), /\d%/));
});
