// The figures by name. Importing this file loads none of them and touches no DOM.
import type { Figure } from './figure/figure';
import { define } from './figure/loading';

const modules = {
  training: () => import('./lessons/training'),
  cut: () => import('./lessons/cut'),
  game: () => import('./lessons/game'),
  'two-cuts': () => import('./lessons/two-cuts'),
  hinge: () => import('./lessons/hinge'),
  'few-labels': () => import('./lessons/few-labels'),
  tags: () => import('./lessons/tags'),
  pictures: () => import('./lessons/pictures'),
  'your-data': () => import('./lessons/your-data'),
  'many-classes': () => import('./lessons/many-classes'),
  flow: () => import('./lessons/flow'),
  'matrix-game': () => import('./lessons/matrix-game'),
} satisfies Record<string, () => Promise<{ default: new () => Figure }>>;

export type LessonName = keyof typeof modules;

export const lessonNames = Object.keys(modules) as LessonName[];

export async function createFigure(name: LessonName): Promise<Figure> {
  const tag = `arcut-lesson-${name}`;
  define(tag, (await modules[name]()).default);
  return document.createElement(tag) as Figure;
}
