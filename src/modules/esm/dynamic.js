// import() and import.meta.
'use strict';
const { inCurrentContext } = require('../../runtime/dispatch.js');
const { hasOption } = require('../../runtime/settings.js');
const { folderOf } = require('../lookup.js');
const { fetchModule, loadAndLink } = require('./load.js');
const { NativePromise, entry, records, whenLinked } = require('./records.js');
const { pathOf, resolve: resolveSpecifier, urlOf } = require('./resolve.js');

const resolved = NativePromise.resolve();
const { then } = NativePromise.prototype;

/** @param {any} options The second argument of import(). */
function attributesOf(options) {
  if (options !== undefined && Object(options) !== options)
    throw new TypeError('The second argument to import() must be an object');
  const given = options?.with;
  if (given !== undefined && Object(given) !== given) throw new TypeError("The 'with' option must be an object");
  const entries = Object.entries(given ?? {});
  if (entries.some(([, value]) => typeof value !== 'string')) throw new TypeError('Import attribute value must be a string');
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}

/**
 * Never throws, and runs no module before its caller has returned.
 * @param {unknown} given
 * @param {unknown} options
 * @param {string} referrer A URL, or the name of a script.
 * @param {'evaluation' | 'source'} [phase]
 * @param {import('../helpers/origins.js').Importer} [importer]
 * @returns {Promise<unknown>}
 */
function importDynamically(given, options, referrer, phase = 'evaluation', importer = undefined) {
  return new NativePromise((resolve, reject) => {
    const specifier = `${given}`;
    const attributes = attributesOf(options);
    if (importer) return resolve(importer(specifier, attributes, phase));

    /** @param {Promise<unknown> | undefined} awaited @param {() => void} step */
    const after = (awaited, step) => {
      const guarded = () => {
        try {
          step();
        } catch (error) {
          reject(error);
        }
      };
      then.call(awaited ?? resolved, inCurrentContext(guarded), reject);
    };
    return after(resolved, () => {
      const id = fetchModule(specifier, urlOf(referrer), attributes, phase === 'source');
      if (phase === 'source') return resolve(records[id].sourceObject);
      const record = loadAndLink(id);
      return after(whenLinked(), () => after(record.evaluate(), () => resolve(record.namespace())));
    });
  });
}

/** @param {string} url */
function importMeta(url) {
  /** @param {unknown} specifier @param {unknown} [parent] */
  function resolve(specifier, parent) {
    const from = `${(hasOption('--experimental-import-meta-resolve') && parent) || url}`;
    try {
      return (
        require.loaded('modules/hooks/index')?.resolveImport(`${specifier}`, from).url ?? resolveSpecifier(`${specifier}`, from)
      );
    } catch (error) {
      // A file need not exist to have a URL.
      if (error?.url && (error.code === 'ERR_MODULE_NOT_FOUND' || error.code === 'ERR_UNSUPPORTED_DIR_IMPORT'))
        return error.url;
      throw error;
    }
  }
  const filename = pathOf(url);
  return { __proto__: null, ...(filename && { dirname: folderOf(filename), filename }), main: url === entry.url, resolve, url };
}

module.exports = { importDynamically, importMeta };
