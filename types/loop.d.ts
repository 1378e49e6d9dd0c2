/** The event loop's figures. Times are in milliseconds, and count from when this module was first loaded. */
declare module 'gyre:loop' {
  import { EventEmitter } from 'node:events';

  namespace loop {
    interface Lane {
      queued: number;
      running: number;
      completed: number;
      waitTime: number;
      longestWait: number;
      runTime: number;
    }

    interface Stats {
      elapsed: number;
      /** The share of the time that went to callbacks, from 0 to 1. */
      utilization: number;
      callbacks: number;
      longestCallback: number;
      /** How long an event would have waited for the loop. */
      delay: Record<'mean' | 'p50' | 'p90' | 'p99' | 'max', number>;
      phases: Record<'main' | 'timers' | 'pending' | 'poll' | 'immediates' | 'close', number>;
      pool: Record<'cpu' | 'file' | 'dns', Lane>;
    }

    interface Handle {
      kind: string;
      keepsAlive: boolean;
      /** Where it was made, if that is known. */
      file?: string;
      line?: number;
    }

    /** A callback that ran for longer than the threshold. */
    interface Block {
      duration: number;
      file?: string;
      line?: number;
      /** What that line was calling, and the package that it belongs to. */
      call?: string;
      package?: string;
      /** The HTTP request that was being served. */
      route?: string;
    }

    function stats(): Stats;
    /** The timers, sockets and other things that are open. */
    function handles(): Handle[];
    /** 50 by default. */
    function setBlockedThreshold(ms: number): void;
    function on(event: 'blocked', listener: (block: Block) => void): EventEmitter;
    function once(event: 'blocked', listener: (block: Block) => void): EventEmitter;
    function off(event: 'blocked', listener: (block: Block) => void): EventEmitter;
  }

  export = loop;
}
