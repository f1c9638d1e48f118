/** A generator that calls the core. It yields `undefined` to let others run when it has nothing to show yet. */
export type Job<Output> = Generator<Output | undefined, void, void>;
