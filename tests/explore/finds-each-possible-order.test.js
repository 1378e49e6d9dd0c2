// timeout: 120
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre, tempFolder } = require('../support.js');

const folder = tempFolder();
const example = (name) => `${__dirname}/../../examples/${name}.js`;

function script(source) {
  fs.writeFileSync(
    `${folder}/my script.js`,
    `const fs = require('node:fs'), say = (text) => () => console.log(text);\n${source}`,
  );
  return `${folder}/my script.js`;
}

// Also checks that each schedule repeats its outcome.
function explore(file, options = [], env = process.env) {
  const { stdout, status } = runGyre(['explore', '--json', `${folder}/out.json`, ...options, file], { env });
  const report = JSON.parse(fs.readFileSync(`${folder}/out.json`, 'utf8'));
  assert.deepStrictEqual([report.version, status], [1, report.outcomes.length > 1 ? 1 : 0]);
  for (const outcome of report.outcomes.slice(0, 6)) {
    const again = runGyre([`--replay=${outcome.schedule}`, file], { env });
    assert.deepStrictEqual([again.stdout, again.status], [outcome.stdout, outcome.exitCode]);
  }
  return { ...report, stdout, orders: report.outcomes.map((outcome) => outcome.stdout.trim().replaceAll('\n', ' ')).sort() };
}

function assertOrders(file, expected, env) {
  const found = explore(file, [], env);
  assert.deepStrictEqual([found.orders, found.exhaustive], [expected, true]);
  return found;
}

const race = assertOrders(example('timer-or-immediate'), ['immediate timer', 'timer immediate']);
assert.match(
  race.stdout,
  /timer of timer-or-immediate\.js:3 is already due, ahead of the immediate of timer-or-immediate\.js:4/,
);
assertOrders(example('lost-update'), ['visits: 1', 'visits: 2']);
assertOrders(script(`fs.stat('.', () => { setTimeout(say('t')); setImmediate(say('i')); });`), ['i t']);
assertOrders(script(`setTimeout(say('b'), 20); setTimeout(say('a'), 10); setTimeout(say('c'), 20);`), ['a b c']);
assertOrders(script(`setTimeout(() => setImmediate(say('i')), 1); setTimeout(say('t'), 2);`), ['i t', 't i']);
assertOrders(script(`setTimeout(() => { setTimeout(say('t')); setImmediate(say('i')); });`), ['i t']);
assertOrders(script(`fs.stat('.', say('io')); setImmediate(say('i'));`), ['i io', 'io i']);
assert.strictEqual(
  explore(script(`fs.stat('.', () => console.log(Math.random(), Date.now())); fs.stat('.', () => {});`)).orders.length,
  1,
);

const threeJobs = `for (const name of 'abc') fs.stat('.', say(name));`;
assertOrders(script(threeJobs), ['a b c', 'a c b', 'b a c', 'b c a', 'c a b', 'c b a']);
assertOrders(script(threeJobs), ['a b c'], { ...process.env, UV_THREADPOOL_SIZE: '1' });
assertOrders(script(threeJobs), ['a b c', 'a c b', 'b a c', 'b c a'], { ...process.env, UV_THREADPOOL_SIZE: '2' });

const sockets = script(`
  const net = require('node:net'), peers = [];
  const server = net.createServer((peer) => peers.push(peer.unref()) === 2 && peers.forEach((each) => each.write('x')));
  server.unref().listen(0, '127.0.0.1', () => {
    for (const name of 'ab') net.connect(server.address().port, '127.0.0.1').on('data', function () { console.log(name); this.unref(); });
  });`);
assertOrders(sockets, ['a b', 'b a']);

const many = script(`for (let n = 0; n < 12; n++) fs.stat('.', say(n));`);
const [sample, same] = [0, 1].map(() => explore(many, ['--runs=12', '--seed', '5']));
assert.deepStrictEqual([sample.exhaustive, sample.runs, sample.orders], [false, 12, same.orders]);
assert.match(sample.stdout, /sampled from seed 5/);

for (const [schedule, message] of [
  ['v1:1:j1of2', /does not fit this program: at step 1, the program meets a different choice/],
  ['v1:1:', /the schedule has ended/],
  ['v1:1:t2of2,t1of2x3', /at step 2, the program has ended/],
  ['v1:1:t3of2', /malformed/],
  ['v2:1:', /later release/],
  ['nonsense', /needs a schedule/],
]) {
  const { status, stderr } = runGyre([`--replay=${schedule}`, example('timer-or-immediate')]);
  assert.strictEqual(status, 9);
  assert.match(stderr, message);
}
assert.match(runGyre(['explore', '--json', `${folder}/no/such`, many]).stderr, /no\/such: No such file/);
assert.match(runGyre(['explore', '--help']).stdout, /side effects repeat/);
