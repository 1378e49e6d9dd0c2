// The npm libraries that scripts under src/ may require by name, and how each becomes one embedded script.
'use strict';
const crypto = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '../..');

// Each value holds esbuild options. A library's own requires of Node's builtins reach gyre's.
const libraries = {
  'node-inspect-extracted': {},
  'readable-stream': { alias: { process: 'node:process' } },
  'web-streams-polyfill': {},
};

function bundle(name, buildFolder) {
  const inputs = [__filename, path.join(root, 'package-lock.json')].map((file) => fs.readFileSync(file));
  const digest = crypto.createHash('sha1').update(Buffer.concat(inputs)).digest('hex');
  const outfile = path.join(buildFolder, 'libraries', digest, `${name}.js`);
  if (!fs.existsSync(outfile)) {
    require('esbuild').buildSync({
      entryPoints: [require.resolve(name)],
      absWorkingDir: root,
      outfile,
      bundle: true,
      platform: 'node',
      minifyWhitespace: true,
      lineLimit: 200,
      legalComments: 'none',
      logLevel: 'error',
      ...libraries[name],
    });
  }
  return fs.readFileSync(outfile, 'utf8');
}

module.exports = { bundle, libraries };
