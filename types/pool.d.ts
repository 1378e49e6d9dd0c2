/** A pool of worker threads, with Piscina's interface. Times are in milliseconds. */
declare module 'gyre:pool' {
  import { EventEmitter } from 'node:events';
  import { Worker, WorkerOptions } from 'node:worker_threads';

  class Pool<Task = any, Result = any> extends EventEmitter {
    constructor(options?: Pool.Options);

    run(task: Task, options?: Pool.RunOptions): Promise<Result>;
    /** Lets the tasks finish, and then stops the threads. With `force`, those that are waiting are rejected. */
    close(options?: { force?: boolean }): Promise<void>;
    /** Rejects every task that has not settled, and stops the threads. */
    destroy(): Promise<void>;
    [Symbol.dispose](): void;
    [Symbol.asyncDispose](): Promise<void>;

    readonly options: Readonly<Pool.Options>;
    readonly minThreads: number;
    readonly maxThreads: number;
    readonly threads: Worker[];
    readonly queueSize: number;
    /** Whether tasks are waiting for a thread. 'needsDrain' and 'drain' are emitted as this changes. */
    readonly needsDrain: boolean;
    readonly duration: number;
    readonly completed: number;
    /** The share of the threads' time that went to tasks which have finished, from 0 to 1. */
    readonly utilization: number;
    readonly waitTime: Pool.Summary;
    readonly runTime: Pool.Summary;
    readonly histogram: { waitTime: Pool.Summary; runTime: Pool.Summary };
  }

  import Self = Pool;

  namespace Pool {
    export interface Options extends Pick<WorkerOptions, 'workerData' | 'env' | 'argv' | 'execArgv' | 'resourceLimits'> {
      /** The module whose export runs the tasks. */
      filename?: string | URL | null;
      /** The name of that export; 'default' unless given. */
      name?: string;
      /** 1 by default. */
      minThreads?: number;
      /** `os.availableParallelism()` by default. */
      maxThreads?: number;
      /** How many tasks may wait before `run` rejects with ERR_POOL_QUEUE_FULL. 'auto' is the square of `maxThreads`. */
      maxQueue?: number | 'auto';
      /** 1 by default. */
      concurrentTasksPerWorker?: number;
      /** How long a thread beyond `minThreads` may be idle; 1,000 by default. */
      idleTimeout?: number;
      /** How long `close` waits for tasks; 30,000 by default. */
      closeTimeout?: number;
    }

    export interface RunOptions extends Pick<Options, 'filename' | 'name'>, Pick<WorkerOptions, 'transferList'> {
      /** Aborting a task that is running stops its thread. */
      signal?: AbortSignal | EventEmitter | null;
      /** After this, the task is rejected with ERR_POOL_TIMEOUT and its thread is replaced. */
      timeout?: number;
    }

    type Percent =
      '0_001' | '0_01' | '0_1' | '1' | '2_5' | '10' | '25' | '50' | '75' | '90' | '97_5' | '99' | '99_9' | '99_99' | '99_999';
    export type Summary = Record<'count' | 'average' | 'mean' | 'stddev' | 'min' | 'max' | `p${Percent}`, number>;

    /** Marks a buffer, a view or a port, as a task or a result, to be transferred rather than copied. */
    export function move<T extends object>(value: T): T;
    export const transferableSymbol: unique symbol;
    export const valueSymbol: unique symbol;
    export const isWorkerThread: boolean;
    export const workerData: any;
    export { Self as Pool, Self as Piscina };
  }

  export = Pool;
}
