'use strict';
const assert = require('node:assert');
const { project } = require('./support.js');

const LENGTH = 5000;
const files = { [`${LENGTH}.mjs`]: 'export const last = "reached";' };
for (let i = 0; i < LENGTH; i++)
  files[`${i}.mjs`] = i % 2 ? `export * from './${i + 1}.mjs';` : `export { last } from './${i + 1}.mjs';`;
assert.strictEqual(require(project(files)('0.mjs')).last, 'reached');
