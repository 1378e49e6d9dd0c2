// Finds the source map of a script, and shows the places that it gives in stacks. A map is read when a stack first needs it.
'use strict';
const { hasOption } = require('../runtime/settings.js');
const { hooks } = require('../runtime/stacks.js');
const { read, sourceMapUrl } = binding('source');

/** @typedef {import('./source-map.js').SourceMap} SourceMap */

const urls = () => require('./esm/resolve.js');

let support = { enabled: false, nodeModules: false, generatedCode: false };
/** @type {Map<string, { link: string, map: SourceMap | undefined }>} By script. */
const maps = new Map();
/** @type {Map<string, string | undefined>} The text of each original that a map has named, once it is known. */
const originals = new Map();

/** @param {string} url As stacks show it. */
const shown = (url) => urls().pathOf(url) ?? url;

/** @param {any} map @param {string} base Makes its sources absolute. */
function locateSources(map, base) {
  for (const section of map.sections ?? []) locateSources(section.map, base);
  const root = map.sourceRoot ? map.sourceRoot.replace(/\/?$/, '/') : '';
  map.sourceRoot = '';
  map.sources = map.sources?.map((/** @type {string} */ source, /** @type {number} */ at) => {
    const url = binding('module_urls').resolveUrl(root + source, base) ?? source;
    originals.set(shown(url), map.sourcesContent?.[at] ?? undefined);
    return url;
  });
  return map;
}

/** @param {string} script @param {string} link @returns {SourceMap | undefined} Nothing if it is missing or broken. */
function readMap(script, link) {
  try {
    const base = urls().urlOf(script);
    const url = binding('module_urls').resolveUrl(link, base);
    const isInline = url.startsWith('data:');
    const text = isInline ? require('./esm/data-url.js').parseDataUrl(url).bytes.toString() : read(urls().pathOf(url));
    return new (require('./source-map.js').SourceMap)(locateSources(JSON.parse(text), isInline ? base : url));
  } catch {
    return undefined;
  }
}

/** @param {string} script By the name that stacks give it. */
function mapOf(script) {
  const isWanted = support.enabled && (support.nodeModules || !script.includes('/node_modules/'));
  const link = isWanted ? sourceMapUrl(script) : undefined;
  if (link === undefined) return undefined;
  if (maps.get(script)?.link !== link) maps.set(script, { link, map: readMap(script, link) });
  return maps.get(script)?.map;
}

/** @param {string} name A path or a URL. */
function findSourceMap(name) {
  if (typeof name !== 'string') return undefined;
  return mapOf(name) ?? mapOf(name.startsWith('file:') ? shown(name) : urls().urlOf(name));
}

/** @param {any} site @param {any} caller @returns {string} */
function describeSite(site, caller) {
  /** @param {any} frame */
  const entryOf = (frame) =>
    mapOf(frame?.getFileName() ?? '')?.findEntry(frame.getLineNumber() - 1, frame.getColumnNumber() - 1);
  const entry = entryOf(site);
  if (entry?.originalSource === undefined) return `${site}`;
  // A minifier records the name that a function had where it is called.
  const call = entryOf(caller);
  const name =
    (call?.originalSource === entry.originalSource && site.getFunctionName() && call?.name) || site.getFunctionName();
  const place = `${shown(entry.originalSource)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  return `${site.isConstructor() ? 'new ' : ''}${name ?? '<anonymous>'} (${place})`;
}

/** @param {string} file @param {number} line */
function originalLine(file, line) {
  if (!originals.has(file)) return undefined;
  try {
    return (originals.get(file) ?? read(file)).split(/\r?\n/, line)[line - 1];
  } catch {
    return undefined;
  }
}

/** @param {boolean} enabled @param {{ nodeModules?: boolean, generatedCode?: boolean }} [options] */
function setSourceMapsSupport(enabled, options = {}) {
  const { validateBoolean, validateObject } = require('../runtime/validate.js');
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  support = { enabled, nodeModules, generatedCode };
  hooks.sourceMaps = enabled ? { describeSite, originalLine } : undefined;
}

/** @param {boolean} enabled */
const setSourceMapsEnabled = (enabled) =>
  setSourceMapsSupport(enabled, { nodeModules: enabled === true, generatedCode: enabled === true });

const getSourceMapsSupport = () => Object.freeze({ __proto__: null, ...support });

if (hasOption('--enable-source-maps')) setSourceMapsEnabled(true);

module.exports = { findSourceMap, getSourceMapsSupport, setSourceMapsEnabled, setSourceMapsSupport };
