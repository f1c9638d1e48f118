export const ATTRIBUTES = [
  'lesson',
  'state',
  'seed',
  'data',
  'model',
  'theme',
  'autoplay',
  'controls',
  'loading',
];
