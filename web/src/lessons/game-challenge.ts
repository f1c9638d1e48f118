// The game with the reader as its predictor. The figure `game` imports this only when they choose to play.
import type { GameSolution } from 'arcut/lite';
import { html } from 'lit';

import type { Answer } from '../engine/work';
import type { Drawing } from '../figure/figure';
import { chance, exact } from '../figure/format';
import { action, panel, readout, readouts, sums } from '../figure/parts';
import { slider } from '../figure/settings';
import type { Duel } from '../jobs/games';
import { boardKeys, describeLabels, drawBoard, duelBoard, type GameFrame } from './game-steps';
import { costsOf, duelSums, knownAt, nameOf, rowOf, type Scenario } from './scenario';

const kChance = { min: 0, max: 1, step: 0.005, show: chance };

function adviceOn(scenario: Scenario, solution: GameSolution, payoff: number): string {
  const { miss, falseAlarm } = costsOf(scenario);
  // The chances are kept in thousandths, so each may be out by half of one.
  const slack = 0.0005 * Math.max(10, solution.predictor.length) * Math.max(miss, falseAlarm);
  if (payoff < solution.lower + slack) return `No strategy does better by more than ${exact(slack)}.`;
  if (payoff < solution.upper + slack)
    return 'The solver found nothing clearly better before its limit of rounds.';
  const hedges = solution.predictor.some((p) => p > 1e-9 && p < 1 - 1e-9);
  return hedges
    ? 'You can pay less if you hedge: say 1 only some of the time.'
    : 'Another prediction pays less.';
}

/** `written` is the setting `guess`, which `write` changes. */
export function drawChallenge(
  { scenario, trace: { solution } }: GameFrame,
  replies: Answer<Duel>,
  written: string,
  write: (guess: string) => void,
): Drawing {
  const { game } = scenario;
  const saved = written.split('_').map((thousandths) => Number(thousandths) / 1000);
  const free = scenario.places.map((_, i) => i).filter((i) => knownAt(game, i) < 0);
  const guess = Array.from(solution.prediction, (label, i) =>
    saved.length === game.unary.length && free.includes(i) ? saved[i] : label,
  );
  const play = (chances: ArrayLike<number>): void =>
    write(Array.from(chances, (p) => Math.round(1000 * p)).join('_'));
  const set = (node: number, share: number): void => play(guess.map((p, i) => (i === node ? share : p)));

  const reply = replies.to([guess.join()], (work) => work.ask('replyTo', game, guess), scenario);
  const sliderOf = (node: number): unknown =>
    slider(nameOf(scenario, node), 0, kChance).control(guess[node], (share) => set(node, share));
  const board = drawBoard(scenario, {
    ...(reply && duelBoard(reply)),
    rings: { shares: guess, player: 'predictor' },
    press: (node) => set(node, guess[node] > 0.5 ? 0 : 1),
  });
  return {
    stage: html`<div class=${rowOf(scenario)}>
      <div class="stack">
        ${panel('The adversary’s best reply to you', board, 'Rings are your prediction. Press a node to flip it.')}
        ${sums(...(reply ? duelSums(scenario, reply) : []))}
      </div>
      <div class="stack">
        ${readouts(readout('You pay', reply ? exact(reply.payoff) : '–'), readout(solution.converged ? 'Best play pays' : 'Best play found pays', exact(solution.upper)))}
        ${panel('How often you say 1', html`<div class="fields">${free.map(sliderOf)}</div>`)}
        <div class="actions">${action('Show the best strategy', () => play(solution.predictor))}</div>
      </div>
    </div>`,
    description: reply
      ? `The adversary answers with ${describeLabels(scenario, reply.cut.labels)} and earns ${exact(reply.payoff)}. ${adviceOn(scenario, solution, reply.payoff)}`
      : '',
    legend: boardKeys(scenario),
  };
}
