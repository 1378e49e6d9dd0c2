'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { parseEnv } = require('node:util');
const { runGyre, tempFolder } = require('../support.js');

const lines = ['# note', 'A=1 # one', ' export B = "x\\ny" ', "C='#", "2'", 'no assignment', '=3', 'D="open', 'E=é=', 'A=last'];
const expected = { __proto__: null, A: 'last', B: 'x\ny', C: '#\n2', D: '"open', E: 'é=' };
assert.deepStrictEqual(parseEnv(lines.join('\n')), expected);
assert.deepStrictEqual(parseEnv(`\ufeff${lines.join('\r\n')}\r\n`), expected);
assert.deepStrictEqual(parseEnv(lines.join('\r')), expected);
assert.throws(() => parseEnv(), { code: 'ERR_INVALID_ARG_TYPE' });

const file = `${tempFolder()}/.env`;
fs.writeFileSync(file, '\ufeffA=1\r\n', 'utf16le');
assert.throws(() => process.loadEnvFile(file), /saved as UTF-8/);
assert.match(runGyre([`--env-file=${file}`, '-e', '0']).stderr, /saved as UTF-8/);
