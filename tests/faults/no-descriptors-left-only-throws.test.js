// Whatever is first used while no descriptor is free fails with an error, and works once there are some again.
'use strict';
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { run, tempFolder } = require('../support.js');

const closed = async (thing, event) => (await once(thing, event), thing.close());
const uses = {
  crypto: () => require('node:crypto').randomBytes(8),
  brotli: () => require('node:zlib').brotliCompressSync('a'),
  gzip: () => require('node:zlib').gzipSync(Buffer.alloc(5000)),
  tls: () => require('node:tls').createSecureContext(),
  worker: () => once(new (require('node:worker_threads').Worker)('', { eval: true }), 'exit'),
  timeout: () => assert.throws(() => require('node:vm').runInThisContext('for (;;);', { timeout: 1 }), /timed out/),
  ports: () => new MessageChannel().port1.close(),
  child: () => once(require('node:child_process').spawn(process.execPath, ['--version']), 'close'),
  syncChild: () => require('node:child_process').execFileSync(process.execPath, ['--version']),
  server: () => closed(require('node:http').createServer().listen(0, '127.0.0.1'), 'listening'),
  udp: () => closed(require('node:dgram').createSocket('udp4').bind(0, '127.0.0.1'), 'listening'),
  watch: () => fs.watch('.').close(),
  copy: () => fs.promises.cp('from', 'to', { recursive: true }),
  require: () => assert.strictEqual(require(`${process.cwd()}/from`), 'main'),
  signal: () => process.on('SIGUSR2', () => {}),
  context: () => require('node:vm').runInNewContext('1'),
  system: () => [require('node:os').cpus(), require('node:os').networkInterfaces(), process.memoryUsage()],
};

async function useWithFew(name, spare) {
  const held = [];
  assert.throws(() => {
    for (;;) held.push(fs.openSync('.'));
  }, /EMFILE/);
  held.splice(0, spare).forEach((fd) => fs.closeSync(fd));
  await (async () => uses[name]())().catch((error) => assert.ok(error instanceof Error));
  held.forEach((fd) => fs.closeSync(fd));
}

const [chosen] = process.argv.slice(2);
if (chosen) {
  run(async () => {
    for (let spare = 0; spare < 10; spare++) await useWithFew(chosen, spare);
    await uses[chosen]();
  });
} else {
  const cwd = tempFolder();
  fs.mkdirSync(`${cwd}/from`);
  fs.writeFileSync(`${cwd}/from/package.json`, '{"main":"main.js"}');
  fs.writeFileSync(`${cwd}/from/main.js`, 'module.exports = "main"');
  fs.writeFileSync(`${cwd}/from/index.js`, 'module.exports = "index"');
  const failures = Object.keys(uses).flatMap((name) => {
    const args = ['-c', 'ulimit -n 64 && exec "$@"', 'sh', process.execPath, __filename, name];
    const { status, signal, stderr } = spawnSync('sh', args, { cwd, encoding: 'utf8', timeout: 10_000 });
    return status === 0 ? [] : `${name}: ended with ${signal ?? status}\n${stderr.slice(0, 500)}`;
  });
  assert.strictEqual(failures.length, 0, failures.join('\n'));
}
