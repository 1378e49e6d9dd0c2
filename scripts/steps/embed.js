// Writes scripts.S: every script and style sheet under src/, and the npm libraries they require, as data (see src/base/embedded.h).
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { bundle, libraries } = require('./libraries.js');

const buildFolder = process.argv[2];
const sourceFolder = path.join(__dirname, '../../src');

function* scriptsUnder(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) yield* scriptsUnder(file);
    else if (/\.(js|css)$/.test(file)) yield file;
  }
}

const idOf = (file) => path.relative(sourceFolder, file).replace(/\.js$/, '');

const toAscii = (text) => text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

// Comments and indentation are dropped and relative paths resolved now, so that start-up pays for neither. Lines stay put.
function prepare(file) {
  return fs
    .readFileSync(file, 'utf8')
    .replace(/^ *\/\*\*[^]*?\*\//gm, (comment) => comment.replace(/.+/g, ''))
    .replace(/^ *\/\/.*|^ +/gm, '')
    .replace(/\brequire\('(\.[^']*)'\)/g, (call, relative) => {
      const target = path.resolve(path.dirname(file), relative);
      if (!relative.endsWith('.js') || !fs.existsSync(target)) throw new Error(`${file}: ${call} names no .js file`);
      return `require('${idOf(target)}')`;
    });
}

// Builtins call a program's code after they have awaited, and it must then see its own async context.
function followingContext(id, body) {
  if (/^(engine\/|runtime\/|modules\/|tools\/\w+\/page\/|lessons|prismjs)/.test(id) || !/\bawait\b/.test(body)) return body;
  const rewritten = execFileSync(path.join(buildFolder, 'rewrite'), { input: body, encoding: 'utf8' });
  if (rewritten === body) return body;
  return rewritten.replace(/^\s*(['"]use strict['"];)?/, "$&const __gyre = require('modules/helpers/frames');");
}

// What `gyre trace --serve` offers to run: each example's text, by its file's name. The cluster is no lesson: it never ends.
function lessons() {
  const folder = path.join(__dirname, '../../examples');
  const names = fs.readdirSync(folder).filter((name) => name.endsWith('.js') && name !== 'draining-cluster.js');
  const texts = Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
  return toAscii(`module.exports = ${JSON.stringify(texts)};`);
}

const scripts = [
  ['lessons', lessons()],
  ...Array.from(scriptsUnder(sourceFolder), (file) => [idOf(file), toAscii(prepare(file))]),
  ['uplot.css', fs.readFileSync(require.resolve('uplot/dist/uPlot.min.css'), 'utf8')],
  ...Object.keys(libraries).map((name) => [name, bundle(name, buildFolder)]),
];

// The kernel maps a file's pages in runs, so the scripts that every start needs lie together, next to the table's names.
const isForStartUp = (id) =>
  /^(cli|engine|runtime|modules)\/[^/]+$|^builtins\/(globals|console|atomics\/back|util\/(inspect|short))/.test(id);

let blob = '';
const rows = scripts
  .sort(([a], [b]) => isForStartUp(a) - isForStartUp(b))
  .map(([id, body]) => {
    const text = id.endsWith('.css') ? body : `(function(exports,require,module,binding){${followingContext(id, body)}\n})`;
    blob += text;
    return { id, start: blob.length - text.length, length: text.length };
  })
  .sort((a, b) => (a.id < b.id ? -1 : 1));
const blobFile = path.join(buildFolder, 'scripts.txt');
fs.writeFileSync(blobFile, blob);
fs.writeFileSync(
  path.join(buildFolder, 'scripts.S'),
  `/* ${require('node:crypto').createHash('sha1').update(blob).digest('hex')} */
.section .rodata
.Ltext: .incbin ${JSON.stringify(blobFile)}
${rows.map(({ id }, i) => `.Lid${i}: .asciz "${id}"`).join('\n')}
.section .data.rel.ro,"aw"
.balign 8
.globl embedded_scripts, embedded_script_count
.hidden embedded_scripts, embedded_script_count
embedded_script_count: .quad ${rows.length}
embedded_scripts:
${rows.map(({ start, length }, i) => `.quad .Lid${i}, .Ltext + ${start}, ${length}`).join('\n')}
.section .note.GNU-stack,"",%progbits
`,
);
