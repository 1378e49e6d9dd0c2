// A child inherits no stray descriptor, ignored signal or blocked signal, on either way of starting it.
const assert = require('node:assert');
const { execSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tempFolder } = require('../support.js');

const folder = tempFolder();
fs.writeFileSync(`${folder}/no-shebang`, 'echo "$1 in $PWD"', { mode: 0o755 });

for (const user of [{}, { uid: process.getuid(), gid: process.getgid() }]) {
  const options = { encoding: 'utf8', ...user };
  // The fourth is the listing's own.
  assert.strictEqual(spawnSync('ls', ['/proc/self/fd'], options).stdout, '0\n1\n2\n3\n');
  const status = spawnSync('cat', ['/proc/self/status'], options).stdout;
  for (const field of ['SigBlk', 'SigIgn']) assert.match(status, new RegExp(`${field}:\\s\\w{8}[08]0{7}\n`));

  assert.strictEqual(
    spawnSync('no-shebang', ['x'], { ...options, cwd: folder, env: { PATH: '.' } }).stdout,
    `x in ${folder}\n`,
  );
  assert.strictEqual(spawnSync('ls', { ...options, env: { PATH: folder } }).error.code, 'ENOENT');
  assert.strictEqual(spawnSync('ls', { ...options, cwd: `${folder}/missing` }).error.code, 'ENOENT');
  assert.strictEqual(
    spawnSync('sh', ['-c', 'echo far >&4'], { ...options, stdio: [0, 2, 1, 'ignore', 'pipe'] }).output[4],
    'far\n',
  );
}

const input = Buffer.alloc(2 ** 23, 'x');
assert(execSync('cat', { input, maxBuffer: Infinity }).equals(input));
assert.strictEqual(spawnSync('true', { input }).status, 0);
