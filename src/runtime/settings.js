// How this thread's program was started.
'use strict';

/**
 * @typedef {object} Settings
 * @property {string} execPath
 * @property {string} argv0
 * @property {string[]} execArgv The options before the script.
 * @property {string[]} args The script and its arguments.
 * @property {[string, string | true][]} options Each option by its long name, with its value, in order.
 * @property {number} [threadId] Only a worker has it, and the others that builtins/worker_threads/settings.js adds.
 */

/** @type {Settings & Record<string, any>} */
const settings = binding('runtime').settings();

/**
 * @param {string} name A long option, such as "--require".
 * @returns {string[]} Its values.
 */
function optionValues(name) {
  return settings.options.filter(([given]) => given === name).map(([, value]) => String(value));
}

/** @param {string} name */
const hasOption = (name) => optionValues(name).length > 0;

module.exports = { hasOption, optionValues, settings };
