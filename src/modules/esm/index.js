// The ways into an ES module from outside the graph: the program's entry point, --import, and `require`.
'use strict';
const { state } = require('../../runtime/dispatch.js');
const { hasOption } = require('../../runtime/settings.js');
const { loadAndLink, loadSource } = require('./load.js');
const { entry, records, whenLinked } = require('./records.js');
const { pathOf, urlOf } = require('./resolve.js');
const native = binding('graph');
const { ESM_EVALUATED, ESM_EVALUATING } = native.constants;

/** @typedef {import('./records.js').ModuleRecord} ModuleRecord */

const EXIT_UNSETTLED = 13;

/** @param {string} code @param {string} message */
const codedError = (code, message) => require('../../runtime/errors.js').codedError(Error, code, message);

/** @param {ModuleRecord} root @returns {{ record: ModuleRecord, status: number }[]} Dependencies come first. */
const survey = (root) =>
  native.survey(root.id).map((/** @type {number[]} */ [id, status]) => ({ record: records[id], status }));

let unsettled = 0;

function reportUnsettled() {
  const process = require('process');
  if (unsettled === 0 || process.exitCode !== undefined) return;
  process.exitCode = EXIT_UNSETTLED;
  const stuck = records.findLast((record) => record.isAwaiting);
  if (stuck && !hasOption('--no-warnings')) process._rawDebug(`Warning: Detected unsettled top-level await at ${stuck.url}`);
}

/** @param {Promise<unknown>} work The program has failed if this is rejected, or never settles. */
function holdProgramTo(work) {
  require('../../runtime/life.js').drained = reportUnsettled;
  unsettled++;
  work.then(
    () => unsettled--,
    (error) => {
      unsettled--;
      state.onUncaught(error, true);
    },
  );
}

/** @param {string} filename Or the name of code that is in no file. @param {string} content @param {boolean} hasTypes */
function runEntry(filename, content, hasTypes) {
  const url = urlOf(filename);
  if (filename[0] === '/') entry.url = url;
  evaluateEntry(loadSource(url, content, hasTypes));
}

/** Hooks see the entry point as an import. @param {string} path @returns {boolean} False if it is CommonJS, and has yet to run. */
function runHookedEntry(path) {
  const id = require('../hooks/index.js').fetchModule(urlOf(path), undefined);
  if (records[id]?.isCommonJS) return false;
  const root = loadAndLink(id);
  entry.url = root.url;
  evaluateEntry(root);
  return true;
}

/** @param {ModuleRecord} root */
function evaluateEntry(root) {
  const linking = whenLinked();
  if (linking) holdProgramTo(linking.then(() => root.evaluate()));
  else root.evaluate();
}

/** @param {string[]} specifiers @param {() => void} start Of the program proper. */
function importFirst(specifiers, start) {
  const { importDynamically } = require('./dynamic.js');
  /** @type {Promise<unknown>} */
  let imported = Promise.resolve();
  for (const specifier of specifiers) imported = imported.then(() => importDynamically(specifier, undefined, '[preload]'));
  holdProgramTo(imported.then(start));
}

/** @param {ModuleRecord} root @param {string} filename @param {string} from */
function checkCanRunNow(root, filename, from) {
  const { _cache: cache } = require('../commonjs.js').Module;
  const cycle = (/** @type {string} */ what) =>
    codedError('ERR_REQUIRE_CYCLE_MODULE', `Cannot ${what} in a cycle. (from ${from})`);
  for (const { record, status } of survey(root)) {
    if (record.awaits) {
      const advice = `Use import() instead.\nRequired module: ${filename}\nModule that awaits: ${record.url}`;
      throw codedError('ERR_REQUIRE_ASYNC_MODULE', `require() cannot be used on an ESM graph with top-level await. ${advice}`);
    }
    const path = /** @type {string} */ (pathOf(record.url));
    if (record.isCommonJS && status !== ESM_EVALUATED && cache[path]?.loaded === false)
      throw cycle(`import CommonJS Module ${path}`);
    if (status === ESM_EVALUATING) throw cycle(`${record === root ? 'require() ES' : 'import'} Module ${path}`);
  }
}

/**
 * @param {string} filename @param {string} content @param {boolean} hasTypes @param {string} from
 * @returns {unknown} What `require` gives for it.
 */
function requireModule(filename, content, hasTypes, from) {
  const root = loadSource(urlOf(filename), content, hasTypes);
  checkCanRunNow(root, filename, from);
  root.evaluate();
  const exports = root.exports();
  const chosen = exports.get('module.exports');
  if (chosen) return chosen();
  if (!exports.has('default') || exports.has('__esModule')) return root.namespace();
  // Compiled importers look for this mark before they take `default` for the default export.
  return root.createNamespace(exports.set('__esModule', () => true));
}

module.exports = { importFirst, requireModule, runEntry, runHookedEntry };
