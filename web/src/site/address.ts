// The address's fragment holds the lesson to scroll to, then each figure's state with its lesson as a prefix:
// #game&game.seed=3&cut.step=2. A fragment never reaches the server, so it may hold a reader's long drawing.

/** Each lesson's state, as a query string. */
export type States = Map<string, string>;

export function readFragment(fragment: string): { lesson: string; states: States } {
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
