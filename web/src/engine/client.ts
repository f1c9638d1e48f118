// Every figure on a page shares one worker, which starts with the first figure and ends with the last.
import { openChannel, type Channel } from './channel';
import type { InputOf, JobName, OutputOf, Request } from './protocol';

const users = new Set<object>();
let shared: Promise<Channel> | undefined;
let lastId = 0;

export function join(user: object): void {
  users.add(user);
  // The worker starts up while the figure is laid out.
  shared ??= openChannel();
}

export function leave(user: object): void {
  users.delete(user);
  if (users.size > 0) return;
  shared?.then((channel) => channel.close()).catch(() => undefined);
  shared = undefined;
}

/** A job's values. `turn` is awaited before each step: it holds the job up, or throws to cancel it. */
export async function* stream<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
  turn: () => Promise<void>,
): AsyncGenerator<OutputOf<Name>> {
  await turn();
  const channel = await (shared ??= openChannel());
  const id = ++lastId;
  let request: Request = { id, type: 'start', name, input };
  try {
    for (;;) {
      const { value, done, error } = await channel.send(request);
      await turn();
      if (error !== undefined) throw new Error(error);
      if (done) return;
      if (value !== undefined) yield value as OutputOf<Name>;
      request = { id, type: 'next' };
    }
  } finally {
    void channel.send({ id, type: 'stop' });
  }
}
