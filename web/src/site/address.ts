// The page's query string holds every figure's state, each key prefixed by its lesson: ?game.seed=3&cut.step=2.

export function stateIn(address: string, lesson: string): string {
  const own = [...new URL(address).searchParams].filter(([key]) => key.startsWith(`${lesson}.`));
  return new URLSearchParams(own.map(([key, value]) => [key.slice(lesson.length + 1), value])).toString();
}

export function withState(address: string, lesson: string, state: string): URL {
  const url = new URL(address);
  for (const key of [...url.searchParams.keys()]) {
    if (key.startsWith(`${lesson}.`)) url.searchParams.delete(key);
  }
  for (const [key, value] of new URLSearchParams(state)) url.searchParams.set(`${lesson}.${key}`, value);
  return url;
}
