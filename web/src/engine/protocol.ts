// The page pulls one value of a job at a time, so jobs take turns, and a job that nobody pulls costs nothing.
import type * as liteJobs from '../jobs/denoising';
import type * as fullJobs from '../jobs/full';
import type { Job } from '../jobs/job';
import type * as smallestJobs from '../jobs/smallest';
import type * as textbookJobs from '../jobs/textbook';

type Jobs = typeof smallestJobs & typeof textbookJobs & typeof liteJobs & typeof fullJobs;
export type JobName = keyof Jobs;
export type InputOf<Name extends JobName> = Parameters<Jobs[Name]>[1];
export type OutputOf<Name extends JobName> =
  ReturnType<Jobs[Name]> extends Job<infer Output> ? Output : never;

export type Request =
  | { id: number; type: 'start'; name: JobName; input: unknown }
  | { id: number; type: 'next' }
  | { id: number; type: 'stop' };

export interface Reply {
  id: number;
  value?: unknown;
  done?: boolean;
  error?: string;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
