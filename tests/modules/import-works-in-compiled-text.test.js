'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');

const AsyncFunction = (async () => {}).constructor;

run(async () => {
  const expected = await import('./support.js');
  const code = 'import("./support.js")';
  const ways = [
    eval(code),
    (0, eval)(code),
    eval?.(code),
    globalThis.eval(code),
    eval(`eval(${JSON.stringify(code)})`),
    new Function('id', 'return import(id)')('./support.js'),
    Function(`return ${code} // comment`)(),
    new AsyncFunction(`return await ${code}`)(),
  ];
  for (const imported of ways) assert.strictEqual(await imported, expected);

  const impostor = (Function) => Function(code);
  assert.strictEqual(impostor(String), code);
});
