// The reader's work on one subject, such as strokes on a photo, waits on a shelf while another is on show.
import { record, type Setting } from './settings';

/** A subject and its work in turn, with stars between. A table with a shelf names it `kept`. */
export const shelf = record(/^[\w.-]+\*[\w.-]+(\*[\w.-]+\*[\w.-]+)*$/);

/** Adds to `changes` the swap of the work in the setting `name`, if they change its subject. */
export function swapWork<Name extends string, Settings extends Record<Name | 'kept', string>>(
  table: NoInfer<Record<Name, Setting<string>>>,
  name: Name,
  subjectOf: (settings: Settings) => string,
  settings: Settings,
  changes: Partial<Settings>,
): Partial<Settings> {
  const [leaving, coming] = [subjectOf(settings), subjectOf({ ...settings, ...changes })];
  if (leaving === coming) return changes;
  const pairs = settings.kept.matchAll(/([^*]+)\*([^*]+)/g);
  const shelved = new Map(Array.from(pairs, ([, subject, work]) => [subject, work]));
  const work = table[name].parse(shelved.get(coming) ?? '') ?? '';
  shelved.delete(coming);
  if (settings[name]) shelved.set(leaving, settings[name]);
  return { ...changes, [name]: work, kept: [...shelved].flat().join('*') };
}
