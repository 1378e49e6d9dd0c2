'use strict';
const assert = require('node:assert');
const { project } = require('./support.js');

// (module (import "./b.mjs" "f" (func (result i32))) (export "g" (func 0)))
const wasm = Buffer.from('0061736d010000000105016000017f020d01072e2f622e6d6a730166000007050101670000', 'hex');
const at = project({
  'a.wasm': wasm,
  'b.mjs': 'export const f = () => 7;',
  'main.mjs': `export { g } from './a.wasm'; import source compiled from './a.wasm'; export { compiled };`,
});
const { g, compiled } = require(at('main.mjs'));
assert.strictEqual(g(), 7);
assert(compiled instanceof WebAssembly.Module);
