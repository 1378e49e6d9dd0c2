'use strict';
const assert = require('node:assert');
const { project } = require('../modules/support.js');

const at = project({
  'grammar.cjs': '\ufeff// a\r\nconst größe = ;',
  'twice.mjs': 'let a;\n  let a;',
  'link.mjs': `import { a, missing } from './a.mjs';`,
  'a.mjs': 'export let a;',
  'types.ts': 'let a: = 1;',
  'ambiguous.js': 'import a from "a";\nlet = = 1;',
  'deep.cjs': '['.repeat(100_000),
  'engine.mjs': 'import a from "./a.mjs";\nawait a(a, /(/, a);',
});
const expect = (name, place, line, fields) =>
  assert.throws(
    () => require(at(name)),
    (error) => {
      assert.partialDeepStrictEqual({ name: error.name, code: error.code }, { name: 'SyntaxError', ...fields });
      assert(error.stack.includes(`${name}:${place}`) && error.stack.includes(`\n${line}`), error.stack);
      return true;
    },
  );

expect('grammar.cjs', '2:15', 'const größe = ;\n              ^');
expect('twice.mjs', '2:7', '  let a;');
expect('link.mjs', '1:13', 'import { a, missing }');
expect('types.ts', '1:8', 'let a: = 1;', { code: 'ERR_INVALID_TYPESCRIPT_SYNTAX' });
expect('ambiguous.js', '2:', 'let = = 1;');
expect('deep.cjs', '1:2000', '[[[', { name: 'RangeError' });
// The engine finds this one, when it has read the token that follows.
expect('engine.mjs', '2:15', 'await a(a, /(/, a);');

// Text that needs no edit takes the same route.
for (let length = 0; length < 80; length++) {
  assert.throws(() => require('node:vm').runInThisContext(`${' '.repeat(length)}0b2`), SyntaxError);
}
