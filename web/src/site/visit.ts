// Keeps the reader's work in the address and their place in its history entry, so that a reload finds both.
// Links and Back move the reader. Only a link that names a figure's state changes that figure.
import { readFragment, writeFragment, type States } from './address';
import { Bookmark, topOf, type Place } from './place';

// Safari refuses more than about three changes of address a second.
const kPause = 400;

export class Visit {
  private readonly states: States = new Map();
  private readonly bookmark = new Bookmark(() => this.save());
  private lesson = '';
  private pausing = false;
  private unsaved = false;

  /** `linked` is told each state that the first address, or a later link, names. */
  constructor(private readonly linked: (lesson: string, state: string) => void) {
    this.adopt();
    this.arrive();
    addEventListener('popstate', () => {
      // An entry with a place is one that the reader has been to, and its states are out of date.
      if (history.state === null) this.adopt();
      this.arrive();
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
    this.save();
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
    // The browser has yet to follow the link, and needs its fragment for that.
    setTimeout(() => this.save());
  }

  private save(): void {
    this.unsaved = this.pausing;
    if (this.pausing) return;
    this.pausing = true;
    setTimeout(() => {
      this.pausing = false;
      if (this.unsaved) this.save();
    }, kPause);
    const address = new URL(location.href);
    address.hash = writeFragment(this.lesson, this.states);
    history.replaceState(this.bookmark.place, '', address);
  }
}
