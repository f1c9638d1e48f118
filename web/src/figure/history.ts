// Undo and Redo. All that changes in one gesture, such as a drag or a held key, is undone together.
import { difference, type Table } from './settings';

export type Direction = 'undo' | 'redo';

/** Ctrl+Z or ⌘Z undoes. With Shift it redoes, and so does Ctrl+Y. A field of text keeps its own. */
export function directionOf(event: KeyboardEvent): Direction | undefined {
  const typing = (event.target as Element).matches('input[type=text], input[type=number]');
  if (typing || event.altKey || !(event.ctrlKey || event.metaKey)) return undefined;
  const key = event.key.toLowerCase();
  if (key === 'z') return event.shiftKey ? 'redo' : 'undo';
  return key === 'y' && event.ctrlKey ? 'redo' : undefined;
}

export class History<Settings extends object> {
  private readonly stacks: Record<Direction, Settings[]> = { undo: [], redo: [] };
  private inGesture = false;

  constructor(private readonly table: () => Table<Settings>) {}

  can(direction: Direction): boolean {
    return this.stacks[direction].length > 0;
  }

  /** Tells gestures apart by the events that begin them. */
  watch(root: EventTarget): void {
    const begin = (event: Event): void => {
      if (!(event instanceof KeyboardEvent && event.repeat)) this.endGesture();
    };
    for (const type of ['pointerdown', 'keydown', 'click', 'change', 'drop']) {
      root.addEventListener(type, begin, { capture: true });
    }
  }

  endGesture(): void {
    this.inGesture = false;
  }

  record(before: Settings, after: Settings): void {
    if (this.same(before, after)) return;
    const { undo } = this.stacks;
    if (!this.inGesture) undo.push(before);
    this.stacks.redo = [];
    // A drag that comes back to its start has changed nothing.
    this.inGesture = !this.same(undo[undo.length - 1], after);
    if (!this.inGesture) undo.pop();
  }

  /** The changes that take `now` one edit back or forward, if there is one. */
  travel(direction: Direction, now: Settings): Partial<Settings> | undefined {
    const goal = this.stacks[direction].pop();
    if (!goal) return undefined;
    this.stacks[direction === 'undo' ? 'redo' : 'undo'].push(now);
    this.endGesture();
    return difference(this.table(), now, goal);
  }

  private same(one: Settings, other: Settings): boolean {
    return Object.keys(difference(this.table(), one, other)).length === 0;
  }
}
