// The jobs that need the file readers or multi-label learning.
export * from './tables';
export * from './tags';
