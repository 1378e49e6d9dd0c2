// The child process behind --load: sends a bounded load to the program, and then stops it.
'use strict';
const process = require('process');
const { setTimeout: sleep } = require('timers/promises');

const CLIENTS = 10;
const SECONDS = 5;
const MOST_REQUESTS = 100_000;

/** @param {string} url */
async function sendLoad(url) {
  /** @type {(url: string, options: object) => Promise<any>} */
  const fetch = require('../../builtins/fetch/index.js').fetch;
  const signal = require('../../builtins/web/abort.js').AbortSignal.timeout(SECONDS * 1000);
  const patient = process.ppid;
  let left = MOST_REQUESTS;
  let answered = 0;
  /** @type {any} */
  let failure;
  async function client() {
    while (left-- > 0 && !signal.aborted && process.ppid === patient) {
      try {
        await (await fetch(url, { signal, redirect: 'manual' })).arrayBuffer();
        answered++;
      } catch (error) {
        if (!signal.aborted) failure = error;
        await sleep(50);
      }
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));
  if (answered === 0)
    require('console').error(`gyre doctor: ${url} never answered${failure ? `: ${(failure.cause ?? failure).message}` : ''}`);
  if (process.ppid === patient) process.kill(patient, Number(process.argv[2]));
}

sendLoad(process.argv[1]);
