// The address's fragment holds the lesson to scroll to, then each figure's state with its lesson as a prefix:
// #game&game.seed=3&cut.step=2. A fragment never reaches the server, so it may hold a reader's long drawing.

const entriesOf = (fragment: string): [string, string][] =>
  [...new URLSearchParams(fragment.slice(1))].filter(([key]) => key.includes('.'));

export const lessonIn = (fragment: string): string => fragment.slice(1).split('&')[0];

export function stateIn(fragment: string, lesson: string): string {
  const own = entriesOf(fragment).filter(([key]) => key.startsWith(`${lesson}.`));
  return new URLSearchParams(own.map(([key, value]) => [key.slice(lesson.length + 1), value])).toString();
}

export function withState(fragment: string, lesson: string, state: string): string {
  const others = entriesOf(fragment).filter(([key]) => !key.startsWith(`${lesson}.`));
  const own = [...new URLSearchParams(state)].map(([key, value]) => [`${lesson}.${key}`, value]);
  return [`#${lesson}`, new URLSearchParams([...others, ...own]).toString()].filter(Boolean).join('&');
}
