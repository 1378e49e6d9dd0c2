// Logging that NODE_DEBUG turns on.
'use strict';
const process = require('process');

const wanted = (process.env.NODE_DEBUG ?? '')
  .replace(/[|\\{}()[\]^$+?.]/g, '\\$&')
  .replaceAll('*', '.*')
  .replaceAll(',', '|');
const wantedSections = wanted ? new RegExp(`^(?:${wanted})$`, 'i') : undefined;

/** @param {string} section @param {unknown[]} args */
function write(section, args) {
  const { formatWithOptions, inspect } = require('./inspect.js');
  const colors = require('../tty/colors.js').wantsColor(process.stderr);
  process.stderr.write(`${section} ${inspect(process.pid, { colors })}: ${formatWithOptions({ colors }, ...args)}\n`);
}

/** @param {string} section @param {(log: Function) => void} [onFirstUse] */
function debuglog(section, onFirstUse) {
  const name = String(section).toUpperCase();
  const enabled = wantedSections?.test(name) ?? false;
  /** @param {unknown[]} args */
  function logger(...args) {
    const announce = onFirstUse;
    onFirstUse = undefined;
    if (typeof announce === 'function') announce(logger);
    if (enabled) write(name, args);
  }
  return Object.defineProperty(logger, 'enabled', { get: () => enabled, configurable: true, enumerable: true });
}

module.exports = { debug: debuglog, debuglog };
