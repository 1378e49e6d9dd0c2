// Prints how many MB of typescript.js gyre's parser reads in a second. It needs --expose-internals.
'use strict';
const { read } = require('gyre:internal/binding')('source');
const { parses } = require('gyre:internal/binding')('parser');

const source = read(require.resolve('typescript'));
let least = Infinity;
for (let round = 0; round < 10; round++) {
  const start = performance.now();
  if (!parses(source, false)) throw new Error('typescript.js does not parse');
  least = Math.min(least, performance.now() - start);
}
console.log(source.length / least / 1000);
