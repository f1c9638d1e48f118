// Multi-label learning: what training finds between tags, and how a pinned tag pushes the others.
import { html, nothing, type TemplateResult } from 'lit';

import yeastTest from '../../../datasets/bundled/yeast-test.arff?url';
import yeastTraining from '../../../datasets/bundled/yeast-train.arff?url';
import { Answer, type Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { saveModel } from '../figure/files';
import { addUp, chance, count, exact, list, percent, signed, toTenths } from '../figure/format';
import { action, panel, readout, readouts, sums, type Sum } from '../figure/parts';
import type { Question } from '../figure/question';
import { choice, counter, record, shelf, swapWork, tool, type ValuesOf } from '../figure/settings';
import type { Landscape, Split, Tagging, TagsStep } from '../jobs/tags';
import { kCurveKeys, learningCurves } from '../views/chart';
import { graph, onCircle } from '../views/graph';
import { picture } from '../views/picture';
import { innerGame, loadInnerGame, moveSetting } from './inner-game';
import { captionsOf, edgesOf, type Scenario } from './scenario';

type Pinned = Tagging & { names: readonly string[]; pins: readonly number[] };

const freeTags = ({ pins }: Pinned): number[] => [...pins.keys()].filter((tag) => pins[tag] < 0);

const pinNames = ({ names, pins, pushes }: Pinned): string =>
  list(pushes.map(({ from }) => `${names[from]} = ${pins[from]}`));

/** The tags that the pins switched to `label`. */
const switchedTo = (seen: Pinned, label: number): number[] =>
  freeTags(seen).filter((tag) => seen.labels[tag] === label && seen.unpinned[tag] !== label);

function unarySums(seen: Pinned): unknown {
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

function describePins(seen: Pinned): string {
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

function questionOnPins(seen: Pinned): Question {
  const { names, pins, pushes, own, game } = seen;
  const text = 'No edge can do this: find one tag that, pinned to 1 by itself, switches another tag off.';
  const refusal = (reason: string): Question => ({ text, right: false, reason });
  if (pushes.length !== 1 || pins[pushes[0].from] !== 1)
    return refusal('Pin exactly one tag, and pin it to 1.');
  const [{ from, on }] = pushes;
  const tag = switchedTo(seen, 0).at(0);
  if (tag === undefined)
    return refusal('Nothing went off. Look for a push down on a tag whose unary is only just above 0.');
  const reason = `Pinning ${names[from]} takes the unary of ${names[tag]} from ${signed(own[tag])} to ${signed(game.unary[tag])}, a push of ${signed(on[tag])}.`;
  return { text, right: true, reason };
}

const specs = {
  data: choice('Data', { landscapes: 'Landscapes (generated)', yeast: 'Yeast' }),
  example: counter('Example', 2, 300),
  view: tool(choice('Show', { tags: 'The tags', game: 'The game' })),
  /** A character a tag: 1, 0, or x where it is free. */
  pins: record(/^[01x]+$/),
  move: moveSetting,
  kept: shelf,
};

type Settings = ValuesOf<typeof specs>;
type Frame = TagsStep & { split: Split; generated: boolean };
type Inspection = Pinned & { scenario: Scenario; landscape?: Landscape };

const subjectOf = ({ data, example }: Settings): string => `${data}${example}`;

async function loadSplit(work: Work, data: Settings['data']): Promise<Split> {
  if (data === 'landscapes') return work.ask('makeLandscapes');
  const [training, test] = await Promise.all([work.bytes(yeastTraining), work.bytes(yeastTest)]);
  return work.ask('readSplit', training, test);
}

const colourPicture = (label: string, { rows, columns, values }: Landscape['picture']): TemplateResult =>
  picture({ label, width: columns / 4, height: rows, image: values });

export default class TagsLesson extends Lesson<Settings, Frame> {
  protected readonly specs = specs;
  protected readonly pace = 400;
  protected override readonly viewOnly = ['example', 'pins', 'kept'] as const;
  private readonly inspection = new Answer<Inspection>(this.attempt);

  protected async compute(work: Work): Promise<void> {
    await loadInnerGame();
    const { data } = this.settings;
    const split = await loadSplit(work, data);
    for await (const step of work.stream('trainTags', split)) {
      this.player.push({ ...step, split, generated: data === 'landscapes' });
    }
  }

  /** The game waits for training to end. */
  protected override get offer(): Offer<Settings> {
    const steps = this.settings.view === 'tags' || !this.player.complete;
    return { steps, undo: steps };
  }

  protected override choose(changes: Partial<Settings>): void {
    super.choose({ ...swapWork(specs, 'pins', subjectOf, this.settings, changes), move: '' });
  }

  private pin(pins: ArrayLike<number>): void {
    this.change({ pins: Array.from(pins, (pin) => (pin < 0 ? 'x' : pin)).join('') });
  }

  private inspect({ model, split, generated }: Frame): Inspection | undefined {
    return this.inspection.to([model, this.settings.example, this.settings.pins], async (work) => {
      const row = this.settings.example - 1;
      const names = model.schema.labels.map(({ name }) => name);
      const pins = names.map((_, i) => '01'.indexOf(this.settings.pins[i] ?? 'x'));
      const tagging = await work.ask('tag', model, split.test, row, pins);
      const landscape = generated ? await work.ask('landscapeOf', row) : undefined;
      const scenario = { game: tagging.game, names, places: onCircle(names.length) };
      return { ...tagging, landscape, names, pins, scenario };
    });
  }

  private tagGraph({ scenario, labels, scores, pins, truth, half }: Inspection): TemplateResult {
    const nodes = scenario.names.map((name, i) => {
      const verdict =
        pins[i] >= 0 ? `pinned to ${pins[i]}` : `predicted ${labels[i]}, chance of 1: ${chance(scores[i])}`;
      // The first press contradicts the model, which is the pin that shows most.
      const next = pins[i] < 0 ? 1 - labels[i] : -1;
      return {
        at: scenario.places[i],
        name: captionsOf(scenario)[i],
        label: labels[i],
        text: pins[i] >= 0 ? `= ${pins[i]}` : signed(scenario.game.unary[i]),
        share: scores[i],
        square: pins[i] >= 0,
        wrong: labels[i] !== truth[i],
        tip: `${name}: ${verdict}\nunary ${signed(scenario.game.unary[i])}, truly ${truth[i]}`,
        press: () => this.pin(pins.map((pin, j) => (j === i ? next : pin))),
      };
    });
    // On the graph, a weight between neighbours would hide a name.
    const weights = scenario.game.edges
      .filter(([, , weight]) => weight > 0)
      .map(([a, b, weight]) => `${nodes[a].name}–${nodes[b].name}:\u00a0${exact(weight)}`);
    return html`${graph({ label: 'Tags and learned edges', nodes, edges: edgesOf(scenario, false), shape: [0.88, 330], radius: 20 })}
      <div class="note">Edge weights w: ${weights.join(', ') || 'all 0'}.</div>
      <div class="actions">
        ${action('Give half of the true tags', () => this.pin(half))}${action('Clear pins', () => this.change({ pins: '' }))}
      </div>`;
  }

  protected draw(frame: Frame): Drawing {
    const { past, frames } = this.player;
    const { model, test, split } = frame;
    if (!this.offer.steps) {
      const scenario = this.inspect(frames[frames.length - 1])?.scenario;
      const game = scenario && innerGame(this, scenario, this.settings.move, (move) => this.follow({ move }));
      return { stage: game, legend: [] };
    }
    const seen = this.inspect(frame);
    const steps = past.map((f) => ({
      loss: f.test.expectedHamming,
      bound: f.test.bound,
      gap: f.model.convergence.gap,
    }));
    const edges = count(model.edges.filter(([, , weight]) => toTenths(weight) > 0).length, 'edge');
    const source = seen?.landscape
      ? html`<div class="pictures">
          ${panel('A generated landscape', colourPicture('A landscape', seen.landscape.picture))}
          ${panel('All that the model sees', colourPicture('A few noisy pixels', seen.landscape.glimpse))}
        </div>`
      : html`<div class="note">
          Real data: ${count(split.training.labels.rows, 'yeast gene')} to train on, each with
          ${split.training.features.columns} measurements and any of ${model.schema.labels.length} functions.
          The graph is a gene that training has not seen.
        </div>`;
    return {
      stage: html`<div class="columns">
          ${panel(`Example ${this.settings.example}, and the ${edges} learned`, seen ? this.tagGraph(seen) : nothing)}
          ${seen ? unarySums(seen) : nothing}
        </div>
        <div class="columns">
          <div class="stack">
            ${source}
            ${readouts(
              readout('Wrong tags', percent(test.hamming, 2)),
              readout('Constant guess', percent(test.constantHamming, 2)),
              action('Download model', () => saveModel(this.attempt, model)),
            )}
            <div class="note">The constant guess always gives a tag its commoner value.</div>
          </div>
          ${panel('Unseen examples, with half of their tags given', learningCurves(steps, frames.length, 3e-4))}
        </div>`,
      description: `${model.convergence.converged ? 'Trained, with' : `Step ${past.length}:`} ${edges}. ${seen ? describePins(seen) : ''}`,
      legend: [
        ['dot', 'on', 'tagged'],
        ['dot', 'off', 'not tagged'],
        ['half', 'on', 'ring: how often the predictor says 1'],
        ['box', 'on', 'square: pinned to the label on it'],
        ['cross', 'ink', 'wrong'],
        ['+2', 'a tag’s unary u'],
        ['edge', 'muted', 'a learned edge'],
        ...kCurveKeys,
      ],
      question: seen && questionOnPins(seen),
    };
  }
}
