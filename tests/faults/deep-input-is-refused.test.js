// Nesting far past any limit either works or throws, on the main thread and on a worker's stack.
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const v8 = require('node:v8');
const { Worker, workerData } = require('node:worker_threads');
const { called, tempFolder } = require('../support.js');

const DEPTH = 100_000;
const folder = workerData ?? tempFolder();
const nested = (open, middle, close) => open.repeat(DEPTH) + middle + close.repeat(DEPTH);

function load(name, text) {
  fs.writeFileSync(`${folder}/${name}`, text);
  return require(`${folder}/${name}`);
}

function chain(wrap) {
  let value = {};
  for (let i = 0; i < DEPTH; i++) value = wrap(value);
  return value;
}

const sources = [
  ['(', '1', ')'],
  ['`${', '1', '}`'],
  ['async () => ', 'await 1', ''],
  ['class A extends ', 'B', ' {}'],
  ['if (a) ', ';', ''],
  ['a: ', '1', ''],
  ['new ', 'A', ''],
  ['!', '1', ''],
  ['a = ', '1', ''],
  ['a ? b : ', '1', ''],
  ['', 'a', '?.b'],
  ['{ using a = b; ', '', '}'],
];
const types = [
  ['Array<', 'a', '>'],
  ['keyof ', 'a', ''],
  ['() => ', 'a', ''],
  ['{ a: ', 'a', '}'],
  ['a extends b ? c : ', 'a', ''],
];

const attempts = [
  ...sources.map((parts, i) => () => load(`${i}.mjs`, nested(...parts))),
  ...types.map((parts, i) => () => load(`${i}.ts`, `type T = ${nested(...parts)}`)),
  () => load('pattern.mjs', `let ${nested('[', 'a', ']')} = 1`),
  () => load('namespace.ts', nested('declare namespace a {', '', '}')),
  () => load('data.json', nested('[', '', ']')),
  () => {
    fs.mkdirSync(`${folder}/node_modules/deep`, { recursive: true });
    fs.writeFileSync(`${folder}/node_modules/deep/package.json`, `{"exports":${nested('{"node":', '"./a.js"', '}')}}`);
    load('user.cjs', 'require("deep")');
  },
  () => structuredClone(chain((value) => new Map([[value, 1]]))),
  () => structuredClone(chain((value) => new Proxy(value, {}))),
  () => v8.deserialize(Buffer.concat([v8.serialize(1).subarray(0, 2), Buffer.from('A\x01'.repeat(DEPTH))])),
  () => fs.statSync(chain((value) => new Proxy(value, {}))),
  () => fs.globSync(nested('{a,', 'b', '}'), { cwd: folder }),
  () => fs.globSync(nested('@(', 'b', ')'), { cwd: folder }),
  () => fs.mkdirSync(`${folder}/${'a/'.repeat(DEPTH)}`, { recursive: true }),
  () => new URL(nested('blob:', 'http://a.test/', '')).origin,
  () => new URL(`http://a.test/${nested('a/', '', '../')}`),
  function readPath() {
    fs.statSync({
      href: 'file:',
      protocol: 'file:',
      hostname: '',
      get pathname() {
        return readPath();
      },
    });
  },
  function enterContext() {
    require('node:vm').runInThisContext('(f) => f()')(enterContext);
  },
];

for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    assert.ok(error instanceof Error, String(attempt));
  }
}
if (!workerData)
  new Worker(__filename, { workerData: folder }).on(
    'exit',
    called((code) => assert.strictEqual(code, 0)),
  );
