'use strict';
const { spawn } = require('node:child_process');
const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const { run, tempFolder } = require('../support.js');

const cwd = tempFolder();
function save(name, text) {
  fs.writeFileSync(`${cwd}/next`, text);
  fs.renameSync(`${cwd}/next`, `${cwd}/${name}`);
}
save('main.mjs', "import a from './a.mjs'; import b from './b.cjs'; console.log('sum', a + b); setInterval(() => {}, 1000);");
save('a.mjs', 'export default 1');
save('b.cjs', 'module.exports = 10');

run(async () => {
  const watcher = spawn(process.execPath, ['--watch', 'main.mjs'], { cwd });
  const lines = require('node:readline').createInterface({ input: watcher.stdout })[Symbol.asyncIterator]();
  async function until(start) {
    while (!(await lines.next()).value.startsWith(start));
  }
  await until('sum 11');
  save('a.mjs', 'syntax error');
  await until('Failed running');
  save('a.mjs', 'export default 2');
  await until('sum 12');
  save('b.cjs', 'module.exports = 20');
  await until('sum 22');
  watcher.kill();
  assert.deepStrictEqual(await once(watcher, 'close'), [0, null]);
});
