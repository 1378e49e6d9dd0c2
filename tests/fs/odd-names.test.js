const assert = require('node:assert');
const fs = require('node:fs');
const { tempFolder } = require('../support.js');

process.chdir(tempFolder());
const names = [' ', '-x', 'a\nb', 'é😀'];
for (const name of names) fs.writeFileSync(name, name);
assert.deepStrictEqual(fs.readdirSync('.'), names);
for (const name of names) assert.strictEqual(fs.readFileSync(name, 'utf8'), name);

// A name that is not UTF-8 survives as bytes.
const raw = Buffer.from([0x66, 0xff]);
fs.mkdirSync('folder');
fs.writeFileSync(Buffer.concat([Buffer.from('folder/'), raw]), '');
fs.cpSync('folder', 'copy', { recursive: true });
assert.deepStrictEqual(fs.readdirSync('copy', 'buffer'), [raw]);
const dir = fs.opendirSync('copy', { encoding: 'hex' });
assert.strictEqual(dir.readSync().name, '66ff');
dir.closeSync();
