// Keeps the reader's work in the address and their place in its history entry, so that a reload finds both.
// Links and Back move the reader. Only a link that names a figure's state changes that figure.
import { readFragment, writeFragment, type States } from './address';
import { Bookmark, topOf, type Place } from './place';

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
    this.bookmark.hold(place ?? topOf(this.lesson));
  }

  private save(): void {
    const address = new URL(location.href);
    address.hash = writeFragment(this.lesson, this.states);
    // While a page loads, Safari keeps scrolling to a fragment that is just a section's id.
    if (this.loading && this.lesson) address.hash += '&';
    history.replaceState(this.bookmark.place, '', address);
  }
}
