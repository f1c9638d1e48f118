// The jobs that need the file readers or multi-label learning.
export * from './classes';
export * from './photos';
export * from './points';
export * from './speed';
export * from './tables';
export * from './tags';
