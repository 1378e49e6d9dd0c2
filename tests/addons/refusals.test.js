'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { tempFolder } = require('../support.js');
const { build } = require('./build.js');

assert.throws(() => require(build('needs-v8')), { code: 'ERR_DLOPEN_FAILED', message: /needs-v8\.node' needs V8's own API/ });

const damaged = `${tempFolder()}/damaged.node`;
fs.writeFileSync(damaged, 'not a library');
assert.throws(() => require(damaged), { code: 'ERR_DLOPEN_FAILED', message: /damaged\.node/ });
