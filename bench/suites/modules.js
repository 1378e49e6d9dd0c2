'use strict';
const { AsyncLocalStorage } = require('node:async_hooks');
const { spawnSync } = require('node:child_process');
const path = require('node:path');

const calls = (name) => ({ setup: () => import('../programs/calls.mjs'), run: (module) => module[name](200_000_000) });

async function awaitValues() {
  for (let i = 0; i < 3_000_000; i++) await i;
}

async function awaitCalls() {
  const step = async (value) => (await value) + 1;
  for (let i = 0; i < 1_000_000; i++) await step(i);
}

async function walkGenerator() {
  async function* count() {
    for (let i = 0; i < 1_000_000; i++) yield i;
  }
  let sum = 0;
  for await (const value of count()) sum += value;
  return sum;
}

// gyre does not rewrite what an eval under another name is given.
const evaluate = eval;
const awaiting = (name, work) => ({
  [name]: work,
  [`${name}, not rewritten`]: { setup: () => evaluate(`(${work})`), run: (copy) => copy() },
  [`${name}, with a store`]: () => new AsyncLocalStorage().run(1, work),
});

module.exports = {
  'parsing typescript.js': {
    unit: 'MB/s',
    higherIsBetter: true,
    measure({ name, command }) {
      if (name !== 'gyre') return undefined;
      return Number(
        spawnSync(command[0], ['--expose-internals', path.join(__dirname, '../programs/parse-typescript.js')]).stdout,
      );
    },
  },
  '200,000,000 calls of a local function': calls('local'),
  '200,000,000 calls of an imported function': calls('imported'),
  '200,000,000 calls through a namespace': calls('throughNamespace'),
  ...awaiting('3,000,000 awaits of a value', awaitValues),
  ...awaiting('1,000,000 awaited calls', awaitCalls),
  ...awaiting('1,000,000 steps of for await', walkGenerator),
};
