// Compiles a file of fixtures/ against Node-API's own headers, and gives the addon's path.
'use strict';
const { execFileSync } = require('node:child_process');
const { tempFolder } = require('../support.js');

function build(name) {
  const addon = `${tempFolder()}/${name}.node`;
  const headers = require('node-api-headers').include_dir;
  execFileSync('cc', [
    '-shared',
    '-fPIC',
    '-Wall',
    '-Wextra',
    '-Werror',
    '-I',
    headers,
    '-o',
    addon,
    `${__dirname}/fixtures/${name}.c`,
  ]);
  return addon;
}

module.exports = { build };
