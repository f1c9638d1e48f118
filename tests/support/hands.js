// The three ways to work a figure. Points are shares of the element's box, and steps are those of a weight.

const kPixelsPerStep = 14;
const kPenStep = 0.025;

async function onScreen(element, points) {
  await element.evaluate((own) => own.scrollIntoView({ block: 'center' }));
  const { x, y, width, height } = await element.boundingBox();
  return points.map(([across, down]) => ({ x: x + across * width, y: y + down * height }));
}

/** The way from each point to the next, in six moves. */
const between = (points) =>
  points.slice(1).flatMap((to, i) =>
    [1, 2, 3, 4, 5, 6].map((k) => ({
      x: points[i].x + ((to.x - points[i].x) * k) / 6,
      y: points[i].y + ((to.y - points[i].y) * k) / 6,
    })),
  );

/** A real touch, which the browser may turn into a scroll. */
export async function touch(page, points, end = 'touchEnd') {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await send('touchStart', points[0]);
  for (const point of between(points)) await send('touchMove', point);
  await send(end);
  await session.detach();
}

async function dragMouse({ mouse }, points) {
  await mouse.move(points[0].x, points[0].y);
  await mouse.down();
  for (const { x, y } of between(points)) await mouse.move(x, y);
  await mouse.up();
}

const pointer = (drag, press) => ({
  press,
  stroke: async (surface, points, end) => drag(surface.page(), await onScreen(surface, points), end),
  async slide(weight, steps, end) {
    const [from] = await onScreen(weight, [[0.5, 0.5]]);
    await drag(weight.page(), [from, { x: from.x, y: from.y - steps * kPixelsPerStep }], end);
  },
});

async function movePen(surface, from, to) {
  for (const [axis, keys] of [
    ['ArrowLeft', 'ArrowRight'],
    ['ArrowUp', 'ArrowDown'],
  ].entries()) {
    const steps = Math.round((to[axis] - from[axis]) / kPenStep);
    for (let i = 0; i < Math.abs(steps); i++) await surface.page().keyboard.press(keys[Number(steps > 0)]);
  }
}

export const hands = {
  mouse: pointer(dragMouse, (element) => element.click()),
  finger: pointer(touch, (element) => element.tap()),
  keyboard: {
    press: (element) => element.press('Enter'),
    async stroke(surface, points) {
      await surface.blur();
      await surface.focus();
      await movePen(surface, [0.5, 0.5], points[0]);
      await surface.press('Enter');
      for (const [i, point] of points.slice(1).entries()) await movePen(surface, points[i], point);
      if (points.length > 1) await surface.press('Enter');
    },
    /** Holds the key down, so that it repeats. */
    async slide(weight, steps) {
      const [{ keyboard }, key] = [weight.page(), steps > 0 ? 'ArrowUp' : 'ArrowDown'];
      await weight.focus();
      for (let i = 0; i < Math.abs(steps); i++) {
        await keyboard.down(key);
        await weight.page().locator('[active][aria-busy=true]').first().waitFor({ state: 'detached' });
      }
      await keyboard.up(key);
    },
  },
};

/** Each hand, at a width where it is the likely one. */
export const kHands = [
  ['mouse', 1280],
  ['finger', 360],
  ['keyboard', 360],
];

/** Drops files from the disk on an element, as the desktop does. */
export async function dropFiles(element, ...files) {
  const [at] = await onScreen(element, [[0.5, 0.5]]);
  const session = await element.page().context().newCDPSession(element.page());
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      ...at,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}
