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
