// What pinned tags do to the unaries of the others: in sums, in words and as a question.
import { addUp, list, signed } from '../figure/format';
import { panel, sums, type Sum } from '../figure/parts';
import type { Question } from '../figure/question';
import type { Tagging } from '../jobs/tags';

export type Pinned = Tagging & { names: readonly string[]; pins: readonly number[] };

const freeTags = ({ pins }: Pinned): number[] => [...pins.keys()].filter((tag) => pins[tag] < 0);

const pinNames = ({ names, pins, pushes }: Pinned): string =>
  list(pushes.map(({ from }) => `${names[from]} = ${pins[from]}`));

/** The tags that the pins switched to `label`. */
const switchedTo = (seen: Pinned, label: number): number[] =>
  freeTags(seen).filter((tag) => seen.labels[tag] === label && seen.unpinned[tag] !== label);

export function unarySums(seen: Pinned): unknown {
  const { names, own, pushes, game } = seen;
  const termsOf = (tag: number): string => addUp([own[tag], ...pushes.map(({ on }) => on[tag])]);
  const lines = freeTags(seen).map((tag): Sum => [names[tag], termsOf(tag), game.unary[tag]]);
  const parts =
    pushes.length === 0
      ? 'Nothing is pinned, so it all comes from the features.'
      : `First from the features, then the ${pushes.length === 1 ? 'push' : 'pushes'} of ${pinNames(seen)}.`;
  const note = `${parts} Above 0 a tag is on, unless an edge outweighs that.`;
  return panel('The unary u of each tag that is not pinned', sums(...lines), note);
}

/** Says which tags a single pin pushes furthest up and down. */
function strongestPushes(seen: Pinned): string {
  const [{ on }] = seen.pushes;
  const ranked = freeTags(seen).sort((a, b) => on[b] - on[a]);
  const [up, down] = [ranked[0], ranked[ranked.length - 1]];
  const moves = [
    ...(on[up] > 0 ? [`${seen.names[up]} up (${signed(on[up])})`] : []),
    ...(on[down] < 0 ? [`${seen.names[down]} down (${signed(on[down])})`] : []),
  ];
  return moves.length > 0 ? `Most of all, ${pinNames(seen)} pushes ${list(moves)}. ` : '';
}

export function describePins(seen: Pinned): string {
  const { names, labels, pushes } = seen;
  const tags = `This example gets ${list(names.filter((_, tag) => labels[tag] === 1)) || 'no tag'}.`;
  if (pushes.length === 0) return `${tags} Press a tag to pin it.`;
  const switches = ['off', 'on'].flatMap((word, label) => {
    const switched = switchedTo(seen, label).map((tag) => names[tag]);
    return switched.length > 0 ? [`${word} ${list(switched)}`] : [];
  });
  const effect =
    switches.length > 0 ? `Your pins switched ${switches.join(', and ')}.` : 'No other tag switched.';
  return `${tags} ${pushes.length === 1 ? strongestPushes(seen) : ''}${effect}`;
}

export function questionOnPins(seen: Pinned): Question {
  const { names, pins, pushes, own, game } = seen;
  const text = 'No edge can do this: find one tag that, pinned to 1 by itself, switches another tag off.';
  const refusal = (reason: string): Question => ({ text, check: () => ({ right: false, reason }) });
  if (pushes.length !== 1 || pins[pushes[0].from] !== 1)
    return refusal('Pin exactly one tag, and pin it to 1.');
  const [{ from, on }] = pushes;
  const tag = switchedTo(seen, 0).at(0);
  if (tag === undefined)
    return refusal('Nothing went off. Look for a push down on a tag whose unary is only just above 0.');
  const reason = `Pinning ${names[from]} takes the unary of ${names[tag]} from ${signed(own[tag])} to ${signed(game.unary[tag])}, a push of ${signed(on[tag])}.`;
  return { text, check: () => ({ right: true, reason }) };
}
