// More than two classes: alpha-expansion on the reader's painting, and then the game.
import type { Work } from '../engine/work';
import { Lesson, type Drawing, type Offer } from '../figure/figure';
import { exact } from '../figure/format';
import { choice, slider, tool, type ValuesOf } from '../figure/settings';
import { kLetters } from '../views/classes';
import { drawRounds, kClassGames } from './class-game';
import {
  drawMoves,
  moveFrames,
  paintingGame,
  paintingSetting,
  puzzleOf,
  readPainting,
  repaint,
  type MoveFrame,
} from './expansion';
import { ownGame } from './scenario';

const specs = {
  view: choice('Show', { moves: 'The moves', game: 'The game' }),
  brush: tool(choice('Brush', { A: 'A', B: 'B', C: 'C', D: 'D' })),
  weight: slider('Edge weight', 0.6, { min: 0.2, max: 1.2, step: 0.2 }),
  graph: choice('Graph', { chain: 'Chain', triangle: 'Triangle' }),
  painting: paintingSetting,
};

type Settings = ValuesOf<typeof specs>;
/** The game's rounds, and an author's own moves, come already drawn. */
type Frame = MoveFrame | Drawing;

export default class ManyClassesLesson extends Lesson<Settings, Frame> {
  protected readonly specs = specs;
  protected readonly pace = 2000;
  protected override readonly rest = 'start';

  protected async compute(work: Work): Promise<void> {
    const { view, graph, painting, weight } = this.settings;
    const own = await ownGame(this, work);
    if (own) {
      const { ownMoves, ownRounds } = await import('./own-classes');
      return this.player.push(...(await (view === 'game' ? ownRounds : ownMoves)(work, own)));
    }
    if (view === 'game') {
      const game = kClassGames[graph];
      return this.player.push(...drawRounds(game, await work.ask('traceClassGame', game)));
    }
    const start = readPainting(painting);
    const game = paintingGame(start, weight);
    const trace = await work.ask('traceMoves', game, start);
    const puzzle = await work.ask('tallyOf', game, puzzleOf(start));
    const opening = `At the start every cell has the class that it was painted, for a potential of ${exact(trace.first.potential)}. Paint on the cells, or step forward for the first move.`;
    const frames = moveFrames(trace, 'cell', opening);
    this.player.push(...frames.map((frame) => ({ ...frame, game, weight, puzzle })));
  }

  protected override get offer(): Offer<Settings> {
    if (this.data) return { settings: ['view'], undo: false };
    return { settings: this.settings.view === 'moves' ? ['view', 'brush', 'weight'] : ['view', 'graph'] };
  }

  protected draw(frame: Frame): Drawing {
    if ('legend' in frame) return frame;
    const brush = kLetters.indexOf(this.settings.brush);
    const paint = (cells: readonly number[]): void =>
      this.change({ painting: repaint(this.settings.painting, cells, brush) });
    return drawMoves(frame, { brush, paint });
  }
}
