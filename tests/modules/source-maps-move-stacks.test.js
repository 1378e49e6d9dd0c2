'use strict';
const assert = require('node:assert');
const { SourceMap } = require('node:module');
const { runProject } = require('./support.js');

// Column 17 of the first line came from line 3, column 5.
const map = { version: 3, sources: ['../src/app.ts'], names: [], mappings: 'AAAA,gBAEI' };
const code = 'await 0; throw  new Error("mine");\n//# sourceMappingURL=';
const files = {
  'out/linked.mjs': `${code}linked.map`,
  'out/linked.map': JSON.stringify(map),
  'out/inline.mjs': `${code}data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`,
  'out/broken.mjs': `${code}missing.map`,
  'src/app.ts': '\n\n    the original line\n',
};
for (const file of ['out/linked.mjs', 'out/inline.mjs']) {
  const { stderr } = runProject(files, '--enable-source-maps', file);
  assert.match(stderr, /app\.ts:3\n {4}the original line\n {4}\^\n/);
  assert.match(stderr, /at .*\/src\/app\.ts:3:5/);
}
assert.match(runProject(files, 'out/linked.mjs').stderr, /linked\.mjs:1:17/);
assert.match(runProject(files, '--enable-source-maps', 'out/broken.mjs').stderr, /broken\.mjs:1:17/);

const indexed = new SourceMap({ sections: [{ offset: { line: 1, column: 10 }, map }] });
assert.deepStrictEqual(indexed.findEntry(0, 50), {});
assert.deepStrictEqual(indexed.findOrigin(2, 28), {
  name: undefined,
  fileName: '../src/app.ts',
  lineNumber: 3,
  columnNumber: 6,
});
