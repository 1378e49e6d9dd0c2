const assert = require('node:assert');
const fs = require('node:fs');
const { run, tempFolder } = require('../support.js');

process.chdir(tempFolder());
const list = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

run(async () => {
  assert.strictEqual(fs.mkdirSync('a/b/c', { recursive: true }), 'a');
  assert.strictEqual(fs.mkdirSync('a/b/c', { recursive: true }), undefined);
  fs.writeFileSync('a/b/file.js', 'x', { mode: 0o640 });
  fs.mkdirSync('kept');
  fs.writeFileSync('kept/file', '');
  fs.symlinkSync('../kept', 'a/outside');
  fs.symlinkSync('..', 'a/b/up');

  // A listing follows links, but not round a cycle.
  assert.deepStrictEqual(list('a'), ['b', 'b/c', 'b/file.js', 'b/up', 'outside', 'outside/file']);
  assert.deepStrictEqual(fs.globSync('a/**/*.js'), ['a/b/file.js']);
  assert.deepStrictEqual(await Array.fromAsync(fs.promises.glob('**/file*', { exclude: ['a/b'] })), ['kept/file']);

  await fs.promises.cp('a', 'new/copy', { recursive: true, verbatimSymlinks: true });
  assert.strictEqual(fs.readlinkSync('new/copy/b/up'), '..');
  assert.strictEqual(fs.statSync('new/copy/b/file.js').mode & 0o777, 0o640);
  await fs.promises.cp('a/b', 'some', { recursive: true, filter: async (source) => !source.endsWith('up') });
  assert.deepStrictEqual(list('some'), ['c', 'file.js']);
  fs.symlinkSync('a', 'alias');
  assert.throws(() => fs.cpSync('a', 'alias/b/inside', { recursive: true }), { code: 'ERR_FS_CP_EINVAL' });

  assert.throws(() => fs.rmSync('a'), { code: 'ERR_FS_EISDIR' });
  assert.throws(() => fs.rmSync('a/b/../', { recursive: true }), { code: 'EINVAL' });
  assert.throws(() => fs.rmSync('a/outside/', { recursive: true }), { code: 'ENOTDIR' });
  await fs.promises.rm('a', { recursive: true });
  assert(!fs.existsSync('a'));
  assert.deepStrictEqual(list('kept'), ['file']);
});
