const assert = require('node:assert');
const { posix, win32 } = require('node:path');
const random = require('../support.js').seeded(7);

const pick = (items) => items[Math.floor(random() * items.length)];
const anyPath = () =>
  Array.from({ length: pick([0, 1, 2, 4, 8]) }, () => pick(['/', '/', '.', '..', 'a', 'b.c', '.d'])).join('');

for (let i = 0; i < 2000; i++) {
  const [a, b] = [anyPath(), anyPath()];
  for (const [path, root] of [
    [posix, '/r/'],
    [win32, 'C:\\r\\'],
  ]) {
    const [from, to] = [a, b].map((rest) => path.resolve(root + rest));
    assert.strictEqual(path.resolve(from, path.relative(from, to)), to);
    assert.strictEqual(path.normalize(path.normalize(root + a)), path.normalize(root + a));
    assert.strictEqual(path.format(path.parse(from)), from);
    assert.strictEqual(path.join(path.dirname(from), path.basename(from)), from);
  }
  assert(!/(^|\/)\.\.?(\/|$)|\/\//.test(posix.resolve('/', a)), a);
}
