'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const crypto = require('node:crypto');

const isMapped = (library) => fs.readFileSync('/proc/self/maps', 'utf8').includes(library);

require('node:https');
require('node:tls');
crypto.randomUUID();
crypto.randomBytes(32);
globalThis.crypto.getRandomValues(new Uint8Array(16));
assert.strictEqual(crypto.constants.RSA_PKCS1_PADDING, 1);
assert.ok(!isMapped('libcrypto'));
crypto.hash('md5', '');
assert.ok(isMapped('libcrypto'));
assert.ok(!isMapped('libssl'));
