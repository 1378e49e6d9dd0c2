// As graceful-fs does: it copies the module, replaces functions, and calls the stream constructors without `new`.
const assert = require('node:assert');
const fs = require('node:fs');
const { called } = require('../support.js');

const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(fs));
const Original = copy.ReadStream;
function Patched(...args) {
  Original.apply(this, args);
}
Patched.prototype = Object.create(Original.prototype);
Patched.prototype.open = called(function () {
  copy.open(this.path, this.flags, this.mode, (_, fd) => this.emit('open', (this.fd = fd)));
});
copy.ReadStream = Patched;
assert.strictEqual(fs.ReadStream, Original);

fs.close = called(fs.close);
new Patched(__filename, { end: 4, encoding: 'utf8' }).on(
  'data',
  called((text) => assert.strictEqual(text, '// As')),
);
