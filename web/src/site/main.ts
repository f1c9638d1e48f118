import { join } from '../engine/work';
import type { Figure } from '../figure/figure';
import { kRoomStyle, reserveRoom, until, wakeForPrinting } from '../figure/loading';
import { palette } from '../figure/palette';
import { createFigure, lessonNames, type LessonName } from '../lessons';
import { sharing } from './sharing';
import { Visit } from './visit';

// Lessons that wait for the reader's hand do not play by themselves.
const kStill: readonly LessonName[] = ['cut', 'game', 'your-data', 'many-classes', 'flow', 'matrix-game'];

// Milliseconds for which the figures on screen have the solver to themselves.
const kHeadStart = 2000;

const places = lessonNames.flatMap((lesson) => {
  const place = document.querySelector<HTMLElement>(`#${lesson} .figure`);
  return place ? [{ lesson, place }] : [];
});

const styles = new CSSStyleSheet();
styles.replaceSync(palette.cssText + kRoomStyle);
document.adoptedStyleSheets = [styles];

// The page takes its whole height before the visit scrolls it.
for (const { lesson, place } of places) {
  reserveRoom(place, lesson);
  place.innerHTML = '<div pending></div>';
}

// The first figure's requests must not queue behind the code of eleven others. So those wait until it has drawn, or
// until the reader goes elsewhere. Then all are made at once, so that Tab reaches them.
const firstHasDrawn = new Promise((resume) => {
  for (const type of ['arcut-step', 'arcut-error', 'scroll', 'keydown']) addEventListener(type, resume, true);
  setTimeout(resume, kHeadStart);
});

// The worker starts up while the first figure's code is still on its way.
join(document);

const figures = new Map<string, Promise<Figure>>(
  places.map(({ lesson }, i) => [
    lesson,
    i === 0 ? createFigure(lesson) : firstHasDrawn.then(() => createFigure(lesson)),
  ]),
);

const visit = new Visit((lesson, state) => {
  void figures.get(lesson)?.then((figure) => (figure.currentState = state));
});

function mount(lesson: LessonName, figure: Figure, place: Element): void {
  // Work that the reader left, or was sent, shows as it stood.
  figure.autoplay = !kStill.includes(lesson) && !visit.has(lesson);
  figure.addEventListener('arcut-change', () => visit.edit(lesson, figure.currentState));
  figure.addEventListener('arcut-step', () => visit.has(lesson) && visit.follow(lesson, figure.currentState));
  figure.toggleAttribute('pending');
  place.replaceChildren(
    figure,
    sharing(lesson, figure, () => printAlone(place)),
  );
}

const isReady = (within: ParentNode): boolean => !within.querySelector('[pending], [aria-busy=true]');

function wake(loading: Promise<Figure>): void {
  void loading.then((figure) => (figure.eager = true));
}

const printWhenReady = wakeForPrinting(
  () => figures.forEach(wake),
  () => isReady(document.querySelector('.alone') ?? document),
);

function printAlone(place: Element): void {
  const section = place.closest('section');
  section?.classList.add('alone');
  addEventListener('afterprint', () => section?.classList.remove('alone'), { once: true });
  void printWhenReady();
}

/** The browser's Print menu waits for nothing, so the figures off screen are computed too, one at a time. */
async function computeAhead(): Promise<void> {
  for (const { lesson, place } of places) {
    const loading = figures.get(lesson);
    if (loading) wake(loading);
    await until(() => isReady(place));
  }
}

setTimeout(() => void computeAhead(), kHeadStart);

for (const { lesson, place } of places) {
  figures.get(lesson)?.then(
    (figure) => mount(lesson, figure, place),
    () => (place.textContent = 'This figure could not be loaded. Try reloading the page.'),
  );
}
