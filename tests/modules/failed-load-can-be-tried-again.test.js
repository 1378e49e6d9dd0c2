'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { run } = require('../support.js');
const { project } = require('./support.js');

run(async () => {
  const at = project({ 'a.mjs': `export * from './b.mjs';`, 'b.mjs': `export * from './later.mjs'; export const b = 1;` });
  await assert.rejects(import(at('a.mjs')), { code: 'ERR_MODULE_NOT_FOUND' });
  fs.writeFileSync(at('later.mjs'), `import './a.mjs'; export const later = 2;`);
  assert.deepStrictEqual({ ...(await import(at('a.mjs'))) }, { b: 1, later: 2 });
});
