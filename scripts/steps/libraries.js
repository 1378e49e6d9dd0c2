// The npm libraries that scripts under src/ may require by name, and how each becomes one embedded script.
'use strict';
const crypto = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '../..');

// Each value holds esbuild options, and may name the `entry` file and an `edit` to make to it, as [text, replacement].
// A library's own requires of Node's builtins reach gyre's.
const libraries = {
  // The edit makes it export a function of its module cache, through which util/formatter.js supplies what only an engine knows.
  'node-inspect-extracted': { edit: ['const e={};return function n(r){', 'return e=>function n(r){'] },
  uplot: { entry: 'uplot/dist/uPlot.cjs.js', minify: true },
  prismjs: { entry: 'prismjs/components/prism-core.js', minify: true },
  'prismjs/components/prism-clike': {},
  'prismjs/components/prism-javascript': {},
  punycode: { entry: 'punycode/punycode.js' },
  // The edit looks `then` up at each use, since it is replaced when a program first makes an AsyncLocalStorage.
  'web-streams-polyfill': {
    edit: ['c=Promise.prototype.then,', 'c=function(e,t){return o.prototype.then.call(this,e,t)},'],
    banner: { js: "const { TypeError, RangeError } = require('builtins/stream/web/errors');" },
  },
};

function bundle(name, buildFolder) {
  const inputs = [__filename, path.join(root, 'package-lock.json')].map((file) => fs.readFileSync(file));
  const digest = crypto.createHash('sha1').update(Buffer.concat(inputs)).digest('hex');
  const outfile = path.join(buildFolder, 'libraries', digest, `${name}.js`);
  if (!fs.existsSync(outfile)) {
    const { entry = name, edit, ...options } = libraries[name];
    const file = require.resolve(entry);
    const source = fs.readFileSync(file, 'utf8');
    if (edit && !source.includes(edit[0])) throw new Error(`${file} no longer contains ${edit[0]}`);
    require('esbuild').buildSync({
      ...(edit ? { stdin: { contents: source.replace(...edit) } } : { entryPoints: [file] }),
      absWorkingDir: root,
      outfile,
      bundle: true,
      platform: 'node',
      minifyWhitespace: true,
      lineLimit: 200,
      legalComments: 'none',
      logLevel: 'error',
      ...options,
    });
  }
  return fs.readFileSync(outfile, 'utf8');
}

module.exports = { bundle, libraries };
