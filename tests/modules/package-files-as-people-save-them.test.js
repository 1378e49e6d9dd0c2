'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const { tempFolder } = require('../support.js');

const folder = `${tempFolder()}/my app #1 é`;
const load = createRequire(`${folder}/app.js`);

function install(name, manifest) {
  fs.mkdirSync(`${folder}/node_modules/${name}`, { recursive: true });
  fs.writeFileSync(`${folder}/node_modules/${name}/package.json`, manifest);
  fs.writeFileSync(`${folder}/node_modules/${name}/the main.js`, `module.exports = '${name}';`);
  return name;
}

for (const [name, manifest] of Object.entries({
  bom: '\ufeff{\r\n  "main": "the main"\r\n}\r\n',
  latin1: Buffer.from('{"author": "Ren\xe9", "main": "the main.js"}', 'latin1'),
  escaped: '{"exports": "./the%20main.js", "size": 123456789012345678901234567890}',
  repeated: '{"main": "other", "main": "the main"}',
})) {
  assert.strictEqual(load(install(name, manifest)), name);
}

assert.throws(() => load(install('broken', '{"main": ')), {
  code: 'ERR_INVALID_PACKAGE_CONFIG',
  message: /broken\/package\.json/,
});
assert.throws(() => load(install('deep', '['.repeat(100_000))), { code: 'ERR_INVALID_PACKAGE_CONFIG' });
assert.throws(() => load(install('mixed', '{"exports": {".": "./a.js", "node": "./b.js"}}')), {
  code: 'ERR_INVALID_PACKAGE_CONFIG',
});
install('open', '{"exports": {"./*": "./*"}}');
for (const escape of ['open/../bom/the main.js', 'open/%2e%2e/bom/the main.js', 'open/a%2Fb']) {
  assert.throws(() => load(escape), { code: 'ERR_INVALID_MODULE_SPECIFIER' });
}
assert.throws(() => load('bom\0/x'), { code: 'MODULE_NOT_FOUND' });

// A package that was missing is found once it has been installed.
assert.throws(() => load('late'), { code: 'MODULE_NOT_FOUND' });
assert.strictEqual(load(install('late', '{"main": "the main"}')), 'late');
