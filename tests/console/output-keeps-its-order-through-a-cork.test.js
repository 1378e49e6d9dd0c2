'use strict';
const assert = require('node:assert');
const { runGyre } = require('../support.js');

const program = `
  console.log(1);
  process.stdout.cork();
  process.stdout.write('2\\n');
  console.log(3);
  process.stdout.uncork();
  console.log(4);
  process.exit();`;
assert.strictEqual(runGyre(['-e', program]).stdout, '1\n2\n3\n4\n');
