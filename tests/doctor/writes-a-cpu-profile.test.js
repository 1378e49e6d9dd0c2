'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre, tempFolder } = require('../support.js');

const cwd = tempFolder();
const program = 'function spin() { for (const end = Date.now() + 300; Date.now() < end; ); }\nsetTimeout(spin, 50)';
assert.strictEqual(runGyre(['--cpu-prof', '--cpu-prof-dir=out', '-e', program], { cwd }).status, 0);
const [name] = fs.readdirSync(`${cwd}/out`);
assert.match(name, /^CPU\.\d{8}\.\d{6}\.\d+\.0\.001\.cpuprofile$/);

const { nodes, samples, timeDeltas, startTime, endTime } = JSON.parse(fs.readFileSync(`${cwd}/out/${name}`, 'utf8'));
const byId = new Map(nodes.map((node) => [node.id, node]));
const total = (node) => node.children.reduce((sum, id) => sum + total(byId.get(id)), node.hitCount);
assert.deepStrictEqual(
  [nodes[0].callFrame.functionName, total(nodes[0]), timeDeltas.length],
  ['(root)', samples.length, samples.length],
);
assert.ok(samples.every((id) => byId.has(id)) && endTime - startTime > 200_000);
assert.ok(total(nodes.find(({ callFrame }) => callFrame.functionName === 'spin')) > 10);
