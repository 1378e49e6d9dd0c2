// process.dlopen: native addons, through Node-API.
'use strict';
const life = require('../../runtime/life.js');
const native = binding('addons');

native.start(require('./helpers.js'), ...require('process').versions.node.split('.').map(Number));

const { beforeExit, exitCode } = life;
life.beforeExit = () => {
  native.runDueFinalizers();
  beforeExit();
};
life.exitCode = () => {
  const code = exitCode();
  native.finish();
  return code;
};

/** @param {{ exports: unknown }} module @param {string} filename @param {number} [flags] */
function dlopen(module, filename, flags = native.constants.RTLD_LAZY) {
  if (arguments.length < 2) throw require('../../runtime/errors.js').missingArgs('module', 'filename');
  module.exports = native.load(filename, flags, require('url').pathToFileURL(filename).href, Object(module.exports));
}

module.exports = { dlopen };
