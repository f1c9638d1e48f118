// Keeps the reader's work in the address and their place in its history entry, so that a reload finds both.
// Links and Back move the reader. Only a link that names a figure's state changes that figure.

// Where the reader is on the page. Figures change height as they load, so a count of pixels from the top, which
// is what a browser would restore, lands in another lesson.

export interface Place {
  lesson: string;
  /** How far the section's top is above the screen's. */
  offset: number;
}

const kRoomAbove = 16;

export const topOf = (lesson: string): Place => ({ lesson, offset: -kRoomAbove });

/** Keeps a place on the screen while the page around it settles, until the reader moves. */
export class Bookmark {
  private held: { place: Place; scrollY: number } | undefined;

  constructor(moved: () => void) {
    history.scrollRestoration = 'manual';
    new ResizeObserver(() => (this.held ? this.hold(this.held.place) : moved())).observe(document.body);
    addEventListener('pointerdown', () => this.release());
    addEventListener('scroll', () => {
      if (scrollY === this.held?.scrollY) return;
      this.release();
      moved();
    });
  }

  /** Measured from the section in the middle of the screen. */
  get place(): Place {
    if (this.held) return this.held.place;
    const sections = [...document.querySelectorAll('section')];
    const section =
      sections.findLast((own) => own.getBoundingClientRect().top < innerHeight / 2) ?? sections[0];
    return { lesson: section.id, offset: -section.getBoundingClientRect().top };
  }

  hold(place: Place): void {
    const box = document.getElementById(place.lesson)?.getBoundingClientRect();
    if (!box) return;
    // The browser's own anchoring would pass for the reader's scrolling.
    document.body.style.overflowAnchor = 'none';
    // A figure grows to its full height only once some of it shows.
    scrollBy(0, box.top + Math.min(place.offset, box.height - innerHeight / 4));
    this.held = { place, scrollY };
  }

  private release(): void {
    this.held = undefined;
    document.body.style.overflowAnchor = '';
  }
}

// The address's fragment holds the lesson to scroll to, then each figure's state with its lesson as a prefix:
// #game&game.seed=3&cut.step=2. A fragment never reaches the server, so it may hold a reader's long drawing.

/** Each lesson's state, as a query string. */
type States = Map<string, string>;

function readFragment(fragment: string): { lesson: string; states: States } {
  const states: States = new Map();
  for (const [key, value] of new URLSearchParams(fragment.slice(1))) {
    const [lesson, name] = key.split('.');
    if (!name) continue;
    const state = new URLSearchParams(states.get(lesson));
    state.append(name, value);
    states.set(lesson, state.toString());
  }
  return { lesson: /^#([\w-]+)(&|$)/.exec(fragment)?.[1] ?? '', states };
}

export function writeFragment(lesson: string, states: States): string {
  const entries = [...states].flatMap(([owner, state]) =>
    Array.from(new URLSearchParams(state), ([name, value]) => [`${owner}.${name}`, value]),
  );
  const fragment = [lesson, new URLSearchParams(entries).toString()].filter(Boolean).join('&');
  return fragment && `#${fragment}`;
}

// Safari refuses more than about three changes of address a second.
const kPause = 400;

/** Acts at once, and then no sooner than a pause after the last time. */
function throttled(act: () => void): () => void {
  let pausing = false;
  let wanted = false;
  const call = (): void => {
    wanted = pausing;
    if (pausing) return;
    pausing = true;
    setTimeout(() => {
      pausing = false;
      if (wanted) call();
    }, kPause);
    act();
  };
  return call;
}

export class Visit {
  private readonly states: States = new Map();
  // Each has its own pause, so that an edit never waits for a scroll.
  private readonly bookmark = new Bookmark(throttled(() => this.save()));
  private readonly saveStates = throttled(() => this.save());
  private lesson = '';
  private loading = true;

  /** `linked` is told each state that the first address, or a later link, names. */
  constructor(private readonly linked: (lesson: string, state: string) => void) {
    this.adopt();
    this.arrive();
    this.save();
    addEventListener('load', () => {
      this.loading = false;
      setTimeout(() => this.save());
    });
    addEventListener('popstate', () => {
      // An entry with a place is one that the reader has been to, and its states are out of date.
      if (history.state === null) this.adopt();
      this.arrive();
      // The browser has yet to follow the link, and needs its fragment for that.
      setTimeout(() => this.save());
    });
  }

  has(lesson: string): boolean {
    return this.states.has(lesson);
  }

  /** The reader changed a figure. */
  edit(lesson: string, state: string): void {
    this.lesson = lesson;
    this.follow(lesson, state);
  }

  /** A figure moved on by itself. */
  follow(lesson: string, state: string): void {
    this.states.set(lesson, state);
    this.saveStates();
  }

  private adopt(): void {
    for (const [lesson, state] of readFragment(location.hash).states) {
      this.states.set(lesson, state);
      this.linked(lesson, state);
    }
  }

  private arrive(): void {
    const place = history.state as Place | null;
    this.lesson = readFragment(location.hash).lesson;
    const goal = place ?? topOf(this.lesson);
    this.bookmark.hold(goal);
    // Tab goes on from the lesson that is on screen, and not from the top of the page.
    const section = document.getElementById(goal.lesson);
    if (!section || scrollY === 0) return;
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
  }

  private save(): void {
    const address = new URL(location.href);
    address.hash = writeFragment(this.lesson, this.states);
    // While a page loads, Safari keeps scrolling to a fragment that is just a section's id.
    if (this.loading && this.lesson) address.hash += '&';
    history.replaceState(this.bookmark.place, '', address);
  }
}
