// Sends events to the reporters that the command line names.
'use strict';
const process = require('process');
const { invalidArgValue } = require('../../runtime/errors.js');
const { optionValues } = require('../../runtime/settings.js');
const { formats } = require('./formats.js');

/** @typedef {import('./outcome.js').Emit} Emit */

/** @param {string} destination @returns {number} */
function descriptorOf(destination) {
  if (destination === 'stdout' || destination === 'stderr') return destination === 'stdout' ? 1 : 2;
  require('fs').mkdirSync(require('path').dirname(destination), { recursive: true });
  return require('fs').openSync(destination, 'w');
}

/** @param {string} name @param {(text: string) => void} write @returns {Emit} */
function openCustom(name, write) {
  const { Readable, compose } = require('stream');
  const events = new Readable({ objectMode: true, read() {} });
  const { importDynamically } = require('../../modules/esm/dynamic.js');
  async function report() {
    const { default: found } = /** @type {any} */ (await importDynamically(name, undefined, '[test reporter]'));
    const reporter = found?.prototype instanceof require('stream') ? new found() : found;
    for await (const text of compose(events, reporter)) write(text);
  }
  report().catch((error) => {
    process._rawDebug(error);
    process.exit(7);
  });
  return (type, data) => {
    events.push({ type, data });
    if (type === 'test:summary') events.push(null);
  };
}

/** Built-in reporters write at once and past `process.stdout`, which a test may be mocking. @returns {Emit} */
function openReporters() {
  const [names, destinations] = [optionValues('--test-reporter'), optionValues('--test-reporter-destination')];
  if (names.length === 0) names.push('spec');
  if (names.length === 1 && destinations.length === 0) destinations.push('stdout');
  if (names.length !== destinations.length) {
    throw invalidArgValue('--test-reporter', names, "must match the number of specified '--test-reporter-destination'");
  }
  const reporters = names.map((name, at) => {
    const fd = descriptorOf(destinations[at]);
    const write = (/** @type {string} */ text) => void (text && binding('runtime').writeAll(fd, String(text)));
    if (!Object.hasOwn(formats, name)) return openCustom(name, write);
    const format = formats[name](fd <= 2 ? process[destinations[at]] : undefined);
    return /** @type {Emit} */ ((type, data) => write(format(type, data)));
  });
  return (type, data) => reporters.forEach((report) => report(type, data));
}

module.exports = { openReporters };
