import { palette } from '../figure/palette';
import { createFigure, lessonNames, type Figure, type LessonName } from '../lessons';
import { lessonIn, stateIn, withState } from './address';

// Safari refuses more than about three changes of address a second.
const kAddressDelay = 400;
const kConfirmation = 1800;

// Lessons that wait for the reader's hand do not play by themselves.
const kStill: readonly LessonName[] = ['cut', 'your-data'];

function copyButton(label: string, text: () => string): HTMLButtonElement {
  const button = Object.assign(document.createElement('button'), { textContent: label, ariaLive: 'polite' });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = 'Copied';
      setTimeout(() => (button.textContent = label), kConfirmation);
    } catch {
      prompt('The browser would not copy this. Copy it from here:', text());
    }
  };
  button.addEventListener('click', () => void copy());
  return button;
}

function sharing(lesson: LessonName, figure: Figure): HTMLElement {
  const link = (): string => new URL(withState('', lesson, figure.currentState), location.href).href;
  const embedCode = (): string => {
    const state = figure.currentState.replaceAll('&', '&amp;');
    const script =
      location.protocol === 'file:' ? 'arcut/embed.js' : new URL('arcut/embed.js', location.href).href;
    return `<script type="module" src="${script}"></script>\n<arcut-demo lesson="${lesson}"${state && ` state="${state}"`}></arcut-demo>`;
  };
  const row = Object.assign(document.createElement('div'), { className: 'sharing' });
  row.append(copyButton('Copy link', link), copyButton('Copy embed code', embedCode));
  return row;
}

async function mount(lesson: LessonName, place: Element): Promise<void> {
  const figure = await createFigure(lesson);
  figure.autoplay = !kStill.includes(lesson);
  const follow = (): void => {
    const state = stateIn(location.hash, lesson);
    if (state) figure.currentState = state;
  };
  follow();
  addEventListener('hashchange', follow);
  let timer: ReturnType<typeof setTimeout> | undefined;
  figure.addEventListener('arcut-change', () => {
    clearTimeout(timer);
    timer = setTimeout(
      () => history.replaceState(null, '', withState(location.hash, lesson, figure.currentState)),
      kAddressDelay,
    );
  });
  place.replaceChildren(figure, sharing(lesson, figure));
}

function whenNear(place: Element, act: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      act();
    },
    { rootMargin: '120px' },
  );
  observer.observe(place);
}

if (palette.styleSheet) document.adoptedStyleSheets = [palette.styleSheet];
for (const lesson of lessonNames) {
  const place = document.querySelector(`#${lesson} .figure`);
  if (!place) continue;
  const start = (): void => {
    mount(lesson, place).catch(
      () => (place.textContent = 'This figure could not be loaded. Try reloading the page.'),
    );
  };
  // An observer reports only after the first paint, which is too late for the first figure.
  if (lesson === lessonNames[0]) start();
  else whenNear(place, start);
}

const scrollToLesson = (): void => document.getElementById(lessonIn(location.hash))?.scrollIntoView();
addEventListener('hashchange', scrollToLesson);
scrollToLesson();
