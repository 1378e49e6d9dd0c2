'use strict';
const assert = require('node:assert');
const { project } = require('./support.js');

const at = project({
  'a.mjs': `export { early } from './b.mjs'; import { helper } from './outside.mjs'; export function hoisted() { return helper(); }`,
  'b.mjs': `import { hoisted } from './a.mjs'; export const early = hoisted();`,
  'outside.mjs': `import deeper from './deeper.mjs'; export function helper() { return deeper.name; }`,
  'deeper.mjs': 'export default function () {}',
});
assert.strictEqual(require(at('a.mjs')).early, 'default');
