'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { runGyre, tempFolder } = require('../support.js');

// Writes { name: text } into a new folder, and gives a function from a name to its path.
function project(files) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return (name) => path.join(folder, name);
}

const runProject = (files, ...args) => runGyre(args, { cwd: project(files)('.') });

module.exports = { project, runProject };
