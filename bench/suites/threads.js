// The pool rows need Piscina: run `npm ci` in examples/hashing first.
'use strict';
const { spawnSync } = require('node:child_process');
const path = require('node:path');
const { MessageChannel, Worker } = require('node:worker_threads');

const program = (name) => path.join(__dirname, '../programs/threads', name);

const record = (id) => ({ id, name: `user ${id}`, active: id % 2 === 0, score: id / 7, tags: ['a', 'b'] });
const records = (count) => Array.from({ length: count }, (_, id) => record(id));
const TEN_MB = 10 * 2 ** 20;

// Each message is sent when the last has come back.
const roundTrips = (count, make) => ({
  setup: () => ({ worker: new Worker(program('echo.js')), message: make() }),
  run: (made) =>
    new Promise((resolve) => {
      let left = count;
      const send = (message) => made.worker.postMessage(message, message.moved ? [message.moved] : undefined);
      made.worker.on('message', function next(message) {
        if (--left > 0) return send(message);
        made.message = message;
        made.worker.off('message', next);
        return resolve();
      });
      send(made.message);
    }),
  teardown: ({ worker }) => worker.terminate(),
});

const piscina = () => require(require.resolve('piscina', { paths: [path.join(__dirname, '../../examples/hashing')] }));
const bestPool = () => (process.versions.gyre ? require('gyre:pool') : piscina());

const tasks = (load, count, atOnce) => ({
  setup: () => new (load())({ filename: program('add.js'), minThreads: 2, maxThreads: 2 }),
  async run(pool) {
    let left = count;
    async function submitInTurn() {
      while (left-- > 0) await pool.run({ a: left, b: 1 });
    }
    await Promise.all(Array.from({ length: atOnce }, submitInTurn));
  },
  teardown: (pool) => pool.destroy(),
});

const startFigure = (key, unit) => ({
  unit,
  measure({ command: [runtime, ...args] }) {
    const { stdout, status } = spawnSync(runtime, [...args, program('measure-start.js')], { encoding: 'utf8' });
    return status === 0 ? JSON.parse(stdout)[key] : undefined;
  },
});

const repeated = (count, make, use) => ({
  setup: make,
  run(value) {
    for (let i = 0; i < count; i++) use(value);
  },
});

module.exports = {
  '20,000 round trips of a small object': roundTrips(20_000, () => record(1)),
  '5 round trips of a 10 MB buffer, copied': roundTrips(5, () => new Uint8Array(TEN_MB).fill(1)),
  '2,000 round trips of a 10 MB buffer, transferred': roundTrips(2000, () => ({
    moved: new Uint8Array(TEN_MB).fill(1).buffer,
  })),
  '20 round trips of a 10 MB string': roundTrips(20, () => 'x'.repeat(TEN_MB)),
  '2 round trips of 10 MB of objects': roundTrips(2, () => records(150_000)),
  '200,000 messages through a channel on one thread': () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port2.on('message', (id) => id === 0 && resolve(port2.close()));
      for (let id = 200_000; id--;) port1.postMessage(id);
    }),
  '50,000 small tasks, 100 at once: gyre:pool, or Piscina on the peers': tasks(bestPool, 50_000, 100),
  '20,000 small tasks, one by one: gyre:pool, or Piscina on the peers': tasks(bestPool, 20_000, 1),
  '50,000 small tasks, 100 at once: Piscina': tasks(piscina, 50_000, 100),
  'a worker starts and answers': startFigure('milliseconds', 'ms'),
  'memory of a worker': startFigure('megabytes', 'MB'),
  'structuredClone of a small object, 200,000 times': repeated(200_000, () => record(1), structuredClone),
  'v8.serialize and deserialize of 1,000 objects, 100 times': repeated(
    100,
    () => records(1000),
    (value) => require('node:v8').deserialize(require('node:v8').serialize(value)),
  ),
  'vm.runInNewContext, 200 times': repeated(200, Object, () => require('node:vm').runInNewContext('x + 1', { x: 1 })),
};
