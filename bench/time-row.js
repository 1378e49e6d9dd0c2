// Times one row of a suite inside the runtime that runs this file. Usage: RUNTIME time-row.js SUITE_FILE ROW
'use strict';

async function main() {
  const row = require(require('node:path').resolve(process.argv[2]))[process.argv[3]];
  const run = row.run ?? row;
  const made = await row.setup?.();
  await run(made);
  const start = performance.now();
  await run(made);
  const elapsed = performance.now() - start;
  await row.teardown?.(made);
  process.stdout.write(`\nelapsed_ms=${elapsed}\n`, () => process.exit(0));
}

main();
