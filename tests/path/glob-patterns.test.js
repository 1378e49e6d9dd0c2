const assert = require('node:assert');
const { matchesGlob, win32 } = require('node:path');

for (const [pattern, matching, others] of [
  ['*.js', ['a.js', 'é.js'], ['.a.js', 'a/b.js', 'a.json']],
  ['**/*.js', ['a.js', 'a/b/c.js'], ['.git/a.js', 'a/b']],
  ['a/**', ['a/b', 'a/b/c', 'a/'], ['b/a']],
  ['{a,b{1..3}}/?', ['a/x', 'b2/x'], ['b4/x', 'a/xy']],
  ['[!a-c][[:digit:]]', ['d1'], ['b1', 'dd']],
  ['+(ab|c).!(md)', ['abcab.js'], ['c.md', '.js']],
  ['a.(b)+$', ['a.(b)+$'], ['axbb']],
  ['[', ['['], ['a']],
]) {
  for (const path of matching) assert(matchesGlob(path, pattern), `${pattern} should match ${path}`);
  for (const path of others) assert(!matchesGlob(path, pattern), `${pattern} should not match ${path}`);
}
assert(win32.matchesGlob('a\\b\\c.js', 'a/**/*.js'));
assert.throws(() => matchesGlob('a', '{a,b}'.repeat(40)), { code: 'ERR_INVALID_ARG_VALUE' });
