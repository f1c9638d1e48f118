// Safari's engine, through WebKitGTK's WebDriver on a virtual display.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { narrowChecks } from '../support/any-browser.js';
import { eventually, serve } from '../support/browser.js';
import { hostSite, SCRIPT } from '../support/embedding.js';
import { inProject } from '../support/programs.js';
import { chain } from '../support/samples.js';

const kTab = '\uE004';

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
  const command = (name, body = {}) => post(`/session/${sessionId}/${name}`, body);
  const act = (type, actions) => command('actions', { actions: [{ type, id: type, actions }] });
  return {
    open: (url) => command('url', { url }),
    reload: () => command('refresh'),
    resize: (width, height) => command('window/rect', { width, height }),
    evaluate: (code) => command('execute/sync', { script: `return ${code}`, args: [] }),
    tab: () =>
      act(
        'key',
        ['keyDown', 'keyUp'].map((type) => ({ type, value: kTab })),
      ),
    // This driver has a mouse, and no finger.
    drag(points) {
      const [start, ...rest] = points.map((point) => ({ type: 'pointerMove', ...point }));
      return act('pointer', [
        start,
        { type: 'pointerDown', button: 0 },
        ...rest,
        { type: 'pointerUp', button: 0 },
      ]);
    },
  };
}

test('WebKit solves a game, trains, and follows the host’s theme', async (t) => {
  const figure = "document.querySelector('arcut-demo').shadowRoot.querySelector('.room > *')";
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
  await eventually(async () => assert.match(await description(), /\d+ of 1,024 pixels wrong/));
});

test('WebKit in a narrow window', async (t) => {
  const site = await serve(inProject('build/site'));
  t.after(() => site.close());
  const webkit = await startWebKit(t);
  await webkit.resize(500, 740);
  assert.ok((await webkit.evaluate('innerWidth')) <= 620);
  for (const [name, check] of Object.entries(narrowChecks)) await t.test(name, () => check(webkit, site.url));
});
