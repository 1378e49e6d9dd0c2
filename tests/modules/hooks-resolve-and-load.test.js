'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre, tempFolder } = require('../support.js');

const cwd = tempFolder();
const hooks = (modifier, wait) => `
  export ${modifier} function resolve(name, context, next) { return next(name.replace('@/', './'), context); }
  export ${modifier} function load(url, context, next) {
    if (url.endsWith('.txt')) return { format: 'module', source: 'export default "text"', shortCircuit: true };
    const loaded = ${wait} next(url, context);
    return loaded.source ? { ...loaded, source: String(loaded.source).replace('OLD', 'new') } : loaded;
  }`;
const files = {
  'sync.mjs': hooks('', ''),
  'async.mjs': hooks('async', 'await'),
  'stuck.mjs': 'export const resolve = () => new Promise(() => {});',
  'use-sync.mjs': "import { registerHooks } from 'node:module'; import * as hooks from './sync.mjs'; registerHooks(hooks);",
  'use-async.mjs': "import { register } from 'node:module'; register(process.env.HOOKS, import.meta.url);",
  'main.mjs':
    "import a from './a.mjs'; import { b } from '@/b.cjs'; import c from './c.txt'; import 'os'; console.log(a, b, c, 'OLD');",
  'main.cjs': "console.log(require('@/b.cjs').b, require.main === module, require('os').EOL.length)",
  'missing.mjs': "import('./none.mjs').catch((error) => console.log(error.code))",
  'a.mjs': 'export default "OLD"',
  'b.cjs': 'exports.b = "OLD"',
  'c.txt': '',
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(`${cwd}/${name}`, text);

function outcome(kind, main, HOOKS = './async.mjs') {
  const { status, stdout, stderr } = runGyre(['--import', `./use-${kind}.mjs`, main], { cwd, env: { ...process.env, HOOKS } });
  return `${status} ${stdout}${stderr}`;
}
for (const kind of ['sync', 'async']) {
  assert.strictEqual(outcome(kind, 'main.mjs'), '0 new new text new\n');
  assert.strictEqual(outcome(kind, 'missing.mjs'), '0 ERR_MODULE_NOT_FOUND\n');
}
assert.strictEqual(outcome('sync', 'main.cjs'), '0 new true 1\n');
assert.strictEqual(outcome('async', 'main.mjs', './stuck.mjs'), '13 ');
