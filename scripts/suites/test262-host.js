// Runs inside gyre, and does the job that test262.js sends on standard input.
'use strict';
const { evaluate, read, rewriteScript } = require('gyre:internal/binding')('source');
const { writeAll } = require('gyre:internal/binding')('runtime');
const { runScript } = require('gyre:internal/modules/source');

const job = JSON.parse(read());
const print = (text) => void writeAll(1, `${text}\n`);
const onError = (error) => print(`threw ${error?.constructor?.name}: ${error?.message}`);

function isChanged(file) {
  const source = read(file);
  try {
    return rewriteScript(source, 'survey') !== source;
  } catch {
    return true;
  }
}

function runTest() {
  const run = job.rewrite ? runScript : evaluate;
  const $262 = { global: globalThis, evalScript: (source) => run(source, 'evalScript'), AbstractModuleSource: undefined };
  Object.defineProperties(globalThis, { print: { value: print }, $262: { value: $262 } });
  for (const file of job.harness) evaluate(read(file));
  if (job.isModule) import(job.file).catch(onError);
  else run((job.strict ? '"use strict";\n' : '') + read(job.file), job.file);
}

try {
  if (job.survey) print(JSON.stringify(job.survey.filter(isChanged)));
  else runTest();
} catch (error) {
  onError(error);
}
