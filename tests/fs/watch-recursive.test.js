const assert = require('node:assert');
const fs = require('node:fs');
const { called, tempFolder } = require('../support.js');

const folder = tempFolder();
const watcher = fs.watch(folder, { recursive: true, ignore: '*.log' }, (_, name) => {
  assert(!name.endsWith('.log'));
  if (name === 'a/b/first') fs.writeFileSync(`${folder}/a/b/second`, '');
  if (name === 'a/b/second') watcher.close();
});
watcher.on('close', called());

// These exist before the new folders can be watched.
fs.mkdirSync(`${folder}/a/b`, { recursive: true });
fs.writeFileSync(`${folder}/a/b/noise.log`, '');
fs.writeFileSync(`${folder}/a/b/first`, '');
