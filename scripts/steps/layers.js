// Checks that each folder of src/ uses only those below it (see docs/architecture.md).
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const PLAIN = ['engine', 'loop', 'syntax', 'formats'];
const STACKED = ['runtime', 'modules', 'builtins', 'tools', 'cli'];

function mayUse(user, used) {
  if (user === used || used === 'base') return true;
  return STACKED.includes(user) && STACKED.indexOf(used) < STACKED.indexOf(user);
}

function* problemsOf(file) {
  const layer = file.split('/')[1];
  const text = fs.readFileSync(file, 'utf8');
  if (layer !== 'engine' && /#include (<(JavaScriptCore|jsc)\/|"engine\/(private|cells|arguments)\.h)/.test(text)) {
    yield "only engine/ may see JavaScriptCore's own types";
  }
  for (const [, included, required] of text.matchAll(/#include "(.+)"|\brequire\('([^']+)'\)/g)) {
    const target = required?.startsWith('.')
      ? path.relative('src', path.join(path.dirname(file), required))
      : (included ?? required);
    const used = target.split('/')[0];
    // A builtin's public name is open to all, as it is to programs.
    if ([...PLAIN, ...STACKED].includes(used) && !mayUse(layer, used)) yield `${layer}/ may not use ${target}`;
  }
}

process.chdir(path.join(__dirname, '../..'));
const files = execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard', 'src/*/*'], { encoding: 'utf8' });
for (const file of files.split('\n').filter(Boolean)) {
  for (const problem of problemsOf(file)) {
    console.error(`${file}: ${problem}`);
    process.exitCode = 1;
  }
}
