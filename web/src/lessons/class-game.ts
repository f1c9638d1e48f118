// The game of many classes, a round of double oracle at a time.
import { html } from 'lit';

import type { Drawing } from '../figure/figure';
import { addUp, chance, count, exact, near } from '../figure/format';
import { panel, sums, type Key, type Sum } from '../figure/parts';
import type { Question } from '../figure/question';
import type { ClassDuel, ClassGame, ClassRound, Play, TracedClassGame } from '../jobs/classes';
import { boundsChart, chart, kBoundsKey } from '../views/chart';
import { classCards, kLetters, spellOut, toneOfClass } from '../views/classes';
import { averageTerms, kMostTerms, terms } from './scenario';

// prettier-ignore
export const kClassGames = {
  chain: {
    unary: [[0.3, 0.1, 0], [0, 0.3, 0.1], [1.1, 1.4, 1.5]],
    edges: [[0, 1, 0.6], [1, 2, 0.6]],
  },
  triangle: {
    unary: [[2, 2, 0], [0, 2, 2], [2, 0, 2]],
    edges: [[0, 1, 0.6], [1, 2, 0.6], [0, 2, 0.6]],
  },
} satisfies Record<string, ClassGame>;

const kKeys: readonly Key[] = [['ABC', 'the nodes’ classes, in order'], ['≈', 'rounded'], kBoundsKey];

const kBoundNote = 'The upper bound comes from letting nodes split, and is known from the start.';
const kTriangleNote =
  'Why the bounds differ: split half and half between the two classes that they like, the nodes would cut half of each ' +
  'of the three edges. A labelling that gives each a class that it likes must cut two whole ones.';

// prettier-ignore
const kPlaces = [[0, 0], [0.5, 1], [1, 0]] as const;

function describeRound(round: ClassRound, r: number, isLast: boolean): string {
  const { plays, predictorReply, adversaryReply, lower } = round;
  const mix =
    plays.length === 1
      ? `plays only ${spellOut(plays[0].labels)}`
      : `mixes ${count(plays.length, 'labelling')}`;
  const bound = near(predictorReply.payoff, lower)
    ? 'so the value is no less than that.'
    : `but the best lower bound so far is still ${exact(lower)}.`;
  return (
    `Round ${r + 1}. The adversary ${mix}. The predictor’s best reply is ${spellOut(predictorReply.labels)}, the likeliest class at each node. ` +
    `It pays ${exact(predictorReply.payoff)}, ${bound}` +
    (isLast ? '' : ` The adversary’s own reply, found by expansion, is ${spellOut(adversaryReply.labels)}.`)
  );
}

function describeEnd({ solution: { converged, outOfRounds, lower, upper } }: TracedClassGame): string {
  const hedge = `With the hedge on show, the predictor pays at most ${exact(upper)}, whatever the adversary does.`;
  const stop = outOfRounds ? 'the solver has met its limit of rounds' : 'expansion finds it nothing better';
  return converged
    ? `${hedge} The adversary’s mix earns just that, so the bounds meet and this is the value.`
    : `${hedge} The adversary’s mix earns at least ${exact(lower)}, and ${stop}. The bounds do not meet: the value lies between them.`;
}

/** Errors, then each node's unary, then each edge cut. Where those are too many to read, their totals. */
function payoffTerms({ unary, edges }: ClassGame, duel: ClassDuel): string {
  const { labels, errors } = duel;
  const unaries = unary.map((row, node) => row[labels[node]]);
  const severed = edges.filter(([a, b]) => labels[a] !== labels[b]).map(([, , weight]) => -weight);
  const each = [...unaries, ...severed];
  return `${exact(errors)} + (${addUp(each.length > kMostTerms / 2 ? [duel.unaries, -duel.severed] : each)})`;
}

const playSum = (game: ClassGame, play: Play): Sum => [
  `${spellOut(play.labels)}, ${chance(play.share)}`,
  payoffTerms(game, play),
  play.payoff,
];

function roundSums(game: ClassGame, { plays, predictorReply }: ClassRound): Sum[] {
  const shares = plays.map(({ share }) => share);
  const payoffs = plays.map(({ payoff }) => payoff);
  return [
    ...plays.map((play) => playSum(game, play)),
    ['On average', averageTerms(shares, payoffs), predictorReply.payoff],
  ];
}

/** Against a hedge, a node's error is the chance that the predictor says another class. */
function hedgeSums(game: ClassGame, { plays, solution }: TracedClassGame): Sum[] {
  const { values, columns } = solution.predictor;
  return plays.flatMap((play): Sum[] => {
    const risks = Array.from(play.labels, (label, node) => 1 - values[node * columns + label]);
    return [[`${spellOut(play.labels)}: errors`, terms(risks, 'node'), play.errors], playSum(game, play)];
  });
}

function questionOn(game: ClassGame, { puzzle }: TracedClassGame): Question {
  return {
    text: `The predictor says ${spellOut(puzzle.prediction)} and the adversary says ${spellOut(puzzle.labels)}. What is the payoff?`,
    field: 'Payoff',
    hint: 'Count the errors. Add each node’s unary for the adversary’s class, and take off the edges that it cuts.',
    working: `Errors + Ψ = ${payoffTerms(game, puzzle)} = ${exact(puzzle.payoff)}.`,
    answer: puzzle.payoff,
  };
}

export const classKeys = (game: ClassGame): Key[] => [
  ...game.unary[0].map((_, label): Key => ['box', toneOfClass(label), `class ${kLetters[label]}`]),
  ['+2', 'a node’s unary for a class'],
  ['edge', 'muted', 'an edge, with its weight w'],
];

/**
 * Each round with the adversary's mix, and then the predictor's hedge. `names` are those of an author's nodes, whose
 * cards stand in rows. The lesson's own three make a graph.
 */
export function drawRounds(game: ClassGame, trace: TracedClassGame, names?: readonly string[]): Drawing[] {
  const { rounds, solution } = trace;
  const reading = 'Each payoff is errors + (unaries − edges cut).';
  const draw = (round: ClassRound | undefined, r: number): Drawing => {
    const player = round ? 'adversary' : 'predictor';
    const board = classCards({
      label: names ? 'The nodes’ unaries' : 'The game’s graph',
      names: names ?? game.unary.map((_, node) => `Node ${node + 1}`),
      unary: game.unary,
      chances: { player, shares: (round?.adversary ?? solution.predictor).values },
      graph: names ? undefined : { places: kPlaces, edges: game.edges },
    });
    const working = panel(
      `The adversary’s mix, against ${round ? spellOut(round.predictorReply.labels) : 'this hedge'}`,
      sums(...(round ? roundSums(game, round) : hedgeSums(game, trace))),
      round ? reading : `A node’s error is the chance that the predictor says another class. ${reading}`,
    );
    const note = !round && game === kClassGames.triangle ? kTriangleNote : kBoundNote;
    const bounds = { ...boundsChart(rounds, rounds.length, r + 1), height: 120 };
    return {
      stage: html`<div class=${game.unary.length > kPlaces.length ? 'stack' : 'columns'}>
          ${panel(`How often the ${player} says each class`, board)}${working}
        </div>
        ${panel('The best bounds so far', chart(bounds), note)}`,
      description: round ? describeRound(round, r, r === rounds.length - 1) : describeEnd(trace),
      legend: [
        ...classKeys(game),
        ['line', player, `bar: how often the ${player} says that class`],
        ...kKeys,
      ],
      question: questionOn(game, trace),
    };
  };
  return [...rounds, undefined].map(draw);
}
