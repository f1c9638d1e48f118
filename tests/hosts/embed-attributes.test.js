import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'arcut';
import { codeBlocks } from '../support/docs.js';
import { figuresDone, heard, hostSite, openHost, SCRIPT, themeBecomes, visit } from '../support/embedding.js';
import { chain } from '../support/samples.js';

for (const [index, sample] of codeBlocks('docs/guides/embedding.md', 'html').entries()) {
  test(`sample ${index + 1} of the docs shows a figure`, async (t) => {
    const { page, errors } = await openHost(t, sample.includes('embed.js') ? sample : SCRIPT + sample);
    await (sample.includes('<iframe') ? page.frameLocator('iframe') : page)
      .locator('arcut-demo .say')
      .waitFor();
    assert.deepEqual(errors, []);
  });
}

test('a game comes inline or from an address', async (t) => {
  const files = { 'chain.json': JSON.stringify(chain) };
  for (const data of [files['chain.json'], 'chain.json']) {
    const figure = `<arcut-demo lesson="game" state="step=999" data='${data}'></arcut-demo>`;
    const { page } = await openHost(t, SCRIPT + figure, { files });
    await figuresDone(page);
    assert.match(await page.locator('.say').textContent(), /2\.5/);
  }
});

test('a table and a model come from addresses', async (t) => {
  const arcut = await load();
  const table = 'size,big\n1,0\n2,0\n3,0\n7,1\n8,1\n9,1\n';
  const model = await arcut.train(arcut.readTrainingData(table, { labels: ['big'] }).data, { lambda: 0.01 });
  const files = { 'model.json': arcut.writeModel(model), 'new.csv': 'size,big\n1,0\n9,1\n8,1\n9,0\n' };
  const figure = '<arcut-demo lesson="your-data" data="new.csv" model="model.json"></arcut-demo>';
  const { page } = await openHost(t, SCRIPT + figure, { files });
  await figuresDone(page);
  assert.match(await page.locator('[data-readout="The model"]').textContent(), /25/);
});

test('the seed decides the figure, and a change of it starts the figure again', async (t) => {
  const { page } = await openHost(t, `${SCRIPT}<arcut-demo lesson="training" seed="5"></arcut-demo>`);
  const demo = page.locator('arcut-demo');
  const drawing = async (seed) => {
    await demo.evaluate((element, value) => {
      window.heard = [];
      element.setAttribute('seed', value);
    }, seed);
    await figuresDone(page);
    assert.match(await demo.evaluate((element) => element.currentState), new RegExp(`seed=${seed}`));
    return page.locator('.say').textContent();
  };
  await figuresDone(page);
  const [first, other, again] = [await drawing(6), await drawing(7), await drawing(6)];
  assert.notEqual(other, first);
  assert.equal(again, first);
});

test('autoplay plays, controls hide, and steps come out as events', async (t) => {
  const { page } = await openHost(t, `${SCRIPT}<arcut-demo lesson="game" autoplay controls=""></arcut-demo>`);
  await page.waitForFunction(() => window.heard.some(({ step }) => step === 2));
  assert.equal(await page.locator('.settings, .question, button').count(), 0);
  assert.deepEqual(
    (await heard(page, 'arcut-step')).slice(0, 3).map(({ step }) => step),
    [0, 1, 2],
  );
});

test('custom properties style the figure', async (t) => {
  const style = '<style>arcut-demo { --arcut-paper: rgb(1, 2, 3) }</style>';
  const { page } = await openHost(t, `${SCRIPT}${style}<arcut-demo lesson="game"></arcut-demo>`);
  assert.equal(
    await page.locator('.shell').evaluate((shell) => getComputedStyle(shell).backgroundColor),
    'rgb(1, 2, 3)',
  );
});

test("the host's own dark mode is followed, unless a theme is set", async (t) => {
  const style =
    '<style>body { transition: color .2s } .night { color: oklch(0.9 0.02 250); background: #111 }</style>';
  const site = await hostSite(t, `${SCRIPT}${style}<arcut-demo lesson="game"></arcut-demo>`);
  const { page } = await visit(t, site.url, { colorScheme: 'dark' });
  await themeBecomes(page, 'light');
  await page.evaluate(() => document.body.classList.add('night'));
  await themeBecomes(page, 'dark');
  await page.locator('arcut-demo').evaluate((demo) => demo.setAttribute('theme', 'light'));
  await themeBecomes(page, 'light');
});

test('the iframe page works in a host that forbids scripts', async (t) => {
  const frame =
    '<iframe width="900" height="700" src="arcut/frame.html?lesson=game&theme=dark&state=step%3D2"></iframe>';
  const { page, errors } = await openHost(
    t,
    `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">${frame}`,
  );
  const inside = await (await page.$('iframe')).contentFrame();
  await figuresDone(inside);
  await themeBecomes(inside, 'dark');
  assert.equal((await heard(inside, 'arcut-step')).at(-1).step, 2);
  assert.deepEqual(errors, []);
});

test("an unknown lesson is named in the figure's place, as text", async (t) => {
  const { page } = await openHost(t, `${SCRIPT}<arcut-demo lesson="<b>cuts</b>"></arcut-demo>`);
  assert.match(await page.getByRole('alert').textContent(), /no lesson "<b>cuts<\/b>".*two-cuts/);
});
