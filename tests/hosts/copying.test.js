// What is copied, from the clipboard or an event, is what appears on a page of another origin.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../support/browser.js';
import { heard, hostSite, openHost, says, SCRIPT, visit } from '../support/embedding.js';
import { bundled, Figure } from '../support/lessons.js';
import { inProject } from '../support/programs.js';

async function openLesson(t, lesson, { fragment = '', intercept } = {}) {
  const site = await serve(inProject('build/site'), { intercept });
  t.after(site.close);
  const permissions = ['clipboard-read', 'clipboard-write'];
  const { page } = await visit(t, `${site.url}#${lesson}${fragment}`, { permissions });
  return new Figure(page, lesson).show();
}

async function copy(figure, label = 'Copy embed code') {
  await figure.section.getByRole('button', { name: label }).click();
  return figure.page.evaluate(() => navigator.clipboard.readText());
}

const notice = (figure) => figure.section.locator('.sharing [role=status]').textContent();
const stateOf = (demo) => demo.evaluate(({ currentState }) => currentState);

async function paste(t, code, options) {
  const { page } = await openHost(t, code, options);
  return { page, demo: page.locator('arcut-demo') };
}

const embed = (t, attributes, options) =>
  paste(t, `${SCRIPT}<arcut-demo ${attributes}></arcut-demo>`, options);

test("a private server's lines are those of the docs, and say what they need", async (t) => {
  const figure = await openLesson(t, 'game', { fragment: '&game.step=7' });
  const code = await copy(figure);
  assert.ok(code.startsWith(SCRIPT));
  assert.match(await notice(figure), /Unzip arcut-embed.zip/);
  assert.equal(await says((await paste(t, code)).demo), await figure.says());
  const bare = await paste(t, code, { fails: (path) => path.startsWith('arcut/') });
  assert.equal(await bare.demo.innerText(), 'This figure needs arcut/embed.js.');
});

test("a published site's lines need no files, and a playing figure plays on from its step", async (t) => {
  const intercept = (_, response) => void response.setHeader('access-control-allow-origin', '*');
  const figure = await openLesson(t, 'game', { fragment: '&game.step=7', intercept });
  await figure.element.getByRole('combobox', { name: 'Speed' }).selectOption('2');
  await figure.press('Play');
  const code = await copy(figure);
  const step = Number(/state="step=(\d+)&amp;play=2"/.exec(code)[1]);
  assert.ok(step >= 7);
  const { page } = await paste(t, code, { fails: (path) => path.startsWith('arcut/') });
  await page.waitForFunction(() => window.heard.filter(({ type }) => type === 'arcut-step').length >= 2);
  const [first, second] = await heard(page, 'arcut-step');
  assert.deepEqual([first.step, second.step], [step, step + 1]);
  assert.equal(await page.getByRole('combobox', { name: 'Speed' }).inputValue(), '2');
});

test('a playing state stands still for a reader who prefers that', async (t) => {
  const site = await hostSite(t, `${SCRIPT}<arcut-demo lesson="game" state="step=3&play=1"></arcut-demo>`);
  const demo = (await visit(t, site.url, { reducedMotion: 'reduce' })).page.locator('arcut-demo');
  await says(demo);
  assert.equal(await stateOf(demo), 'step=3');
});

test('a table keeps its ticks, options and training, and a private file is declared', async (t) => {
  const figure = await openLesson(t, 'your-data', { fragment: '&your-data.sample=wisconsin' });
  const [first, last] = [figure.locator('th input').first(), figure.locator('th input').last()];
  for (const box of [last, first, last, first]) await box.click();
  await figure.locator('summary').click();
  await figure.element.getByRole('textbox', { name: 'Columns to ignore' }).fill('1-6');
  await figure.page.keyboard.press('Enter');
  await figure.press('Train');
  const code = await copy(figure);
  assert.match(code, /state="sample=wisconsin&amp;ignore=1-6&amp;ticks=9&amp;train=1"/);
  assert.doesNotMatch(await notice(figure), /leaves out/);
  assert.equal(await says((await paste(t, code)).demo), await figure.says());

  await first.click();
  await copy(figure, 'Copy link');
  assert.match(await notice(figure), /leaves out the result on show/);

  await figure.upload(bundled('pima.csv'));
  await figure.press('Train');
  const { page, demo } = await paste(t, await copy(figure));
  assert.match(await notice(figure), /leaves out your file/);
  assert.equal((await heard(figure.page, 'arcut-change')).at(-1).omitted, 'your file');
  assert.match(await says(demo), /showed a private file/);
  await page.locator('input[type=file]').setInputFiles(bundled('pima.csv'));
  await page.locator('.result').waitFor();
  assert.equal(await says(demo), await figure.says());
});

test('a state copied with a private table applies to the table that `data` names', async (t) => {
  const rows = Array.from({ length: 30 }, (_, i) => `${i < 15 ? 'no' : 'yes'},${i},${i % 2 ? 'a' : 'b'}`);
  const files = { 'sales.csv': ['big,size,side', ...rows].join('\n') };
  const attributes = 'lesson="your-data" data="sales.csv" state="sample=own&ticks=0&train=1&bytes=250"';
  const { demo } = await embed(t, attributes, { files });
  assert.match(await says(demo), /^Predicting big, the linear model trained on sales.csv gets/);
});

test('a frame takes a copied state as it is, or encoded', async (t) => {
  const state = 'data=moons&given=20&seed=2&step=1';
  const { url } = await hostSite(t, '');
  for (const written of [state, 'given=20&data=moons&seed=2&step=1', encodeURIComponent(state)]) {
    const { page, giveBack } = await visit(
      t,
      `${url}arcut/frame.html?lesson=few-labels&state=${written}&theme=dark`,
    );
    await says(page.locator('arcut-demo'));
    assert.equal(await stateOf(page.locator('arcut-demo')), state);
    await giveBack();
  }
});

test('a failed download names the whole address that was tried', async (t) => {
  const { page, url } = await openHost(
    t,
    `${SCRIPT}<arcut-demo lesson="game" data="games/lost.json"></arcut-demo>`,
  );
  const message = await page.getByRole('alert').textContent();
  assert.ok(message.includes(`${url}games/lost.json could not be downloaded`), message);
});

test("a broken connection names the solver's address too", async (t) => {
  const intercept = (request) => request.url.endsWith('.wasm') && request.socket.destroy().destroyed;
  const site = await serve(inProject('build/site'), { intercept });
  t.after(site.close);
  const { page } = await visit(t, `${site.url}arcut/frame.html?lesson=game`);
  assert.match(await page.getByRole('alert').textContent(), /http:\S+arcut-games\S+\.wasm: /);
});

test('a private photo is declared', async (t) => {
  const figure = await openLesson(t, 'pictures', { fragment: '&pictures.picture=own' });
  await figure.upload(bundled('cat.jpg'));
  await copy(figure, 'Copy link');
  assert.match(await notice(figure), /leaves out your photo/);
});

test("an author's table goes by its own name, with the column that the author chose", async (t) => {
  const rows = Array.from({ length: 30 }, (_, i) => `${i < 15 ? 'no' : 'yes'},${i},${i % 2 ? 'a' : 'b'}`);
  const files = { 'caf%C3%A9%20sales.csv': ['big,size,side', ...rows].join('\n') };
  const attributes = 'lesson="your-data" data="café sales.csv?v=1/2" state="labels=big&train=1"';
  const { page, demo } = await embed(t, attributes, { files });
  assert.match(await says(demo), /^Predicting big, the linear model trained on café sales.csv gets/);
  assert.equal(await page.locator('[aria-pressed=true]').first().innerText(), 'café sales.csv');
  assert.ok(await page.getByRole('checkbox', { name: 'big' }).isChecked());
  await page.getByRole('checkbox', { name: 'side' }).check();
  assert.equal(await stateOf(demo), 'ticks=0_2');
});

for (const [lesson, state, expected, act] of [
  [
    'few-labels',
    'step=0',
    /^given=20$/,
    (page) => page.getByRole('slider', { name: 'Labels to start with' }).fill('20'),
  ],
  [
    'cut',
    'step=end',
    /^edits=.*&step=end$/,
    (page) => page.locator('.view [role=slider]').first().press('ArrowUp'),
  ],
]) {
  test(`the state of a change in ${lesson} restores what the change led to`, async (t) => {
    const { page, demo } = await embed(t, `lesson="${lesson}" state="${state}"`);
    await says(demo);
    await act(page);
    const after = await says(demo);
    const [change] = await heard(page, 'arcut-change');
    assert.match(change.state, expected);
    await demo.evaluate((element, value) => element.setAttribute('state', value), change.state);
    assert.equal(await says(demo), after);
  });
}

for (const lesson of ['tags', 'pictures']) {
  test(`the game inside ${lesson} reports its steps, and is copied as it plays`, async (t) => {
    const { page, demo } = await embed(t, `lesson="${lesson}" state="view=game&move=2_4"`);
    await page.locator('.inner .say').waitFor();
    await page.evaluate(() => (window.heard = []));
    await page.waitForFunction(() => window.heard.some(({ type }) => type === 'arcut-step'));
    assert.match(await stateOf(demo), /^view=game&move=([3-9]|\d\d)_4$/);
    await page.getByRole('button', { name: 'Pause' }).click();
    const { step, description } = (await heard(page, 'arcut-step')).at(-1);
    assert.equal(description, await says(demo));
    assert.equal((await heard(page, 'arcut-change')).at(-1).state, `view=game&move=${step}`);
  });
}

test('any whole number is a seed of its own, and anything else is refused', async (t) => {
  const { page, demo } = await embed(t, 'lesson="game" state="graph=random"');
  const drawings = new Set();
  for (const seed of ['1', '0', '12345', '999999999999999']) {
    await demo.evaluate((element, value) => element.setAttribute('seed', value), seed);
    await says(demo);
    assert.equal(await page.locator('.segments b').textContent(), seed);
    drawings.add(await page.locator('.graph').textContent());
  }
  assert.equal(drawings.size, 4);
  await demo.evaluate((element) => element.setAttribute('seed', '1.5'));
  assert.match(await page.getByRole('alert').textContent(), /the seed "1.5" is not a whole number/);
});
