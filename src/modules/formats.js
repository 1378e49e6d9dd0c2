// What kind of source a file holds, as far as its name and its package say.
'use strict';
const { hasOption } = require('../runtime/settings.js');
const { packageType } = binding('resolve');

/** @typedef {'commonjs' | 'module' | 'typescript' | 'commonjs-typescript' | 'module-typescript' | undefined} Format */

/** @param {string} path */
function lastExtension(path) {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot) : '';
}

/** @param {string} path @returns {'commonjs' | 'module' | undefined} */
function declaredType(path) {
  const type = packageType(path);
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

/**
 * @param {string} path
 * @returns {Format} Without 'commonjs' or 'module' in it when only the syntax can tell.
 */
function formatOf(path, isRequired = false) {
  const extension = lastExtension(path);
  if (extension === '.js') return declaredType(path);
  if (extension === '') return isRequired && declaredType(path) === 'module' ? undefined : declaredType(path);
  if (extension === '.cjs') return 'commonjs';
  if (extension === '.mjs') return 'module';
  if (!/^\.[cm]?ts$/.test(extension) || hasOption('--no-strip-types') || hasOption('--no-experimental-strip-types'))
    return undefined;
  if (path.includes('/node_modules/')) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${path}"`;
    throw require('../runtime/errors.js').codedError(Error, 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
  }
  const type = extension === '.ts' ? declaredType(path) : extension === '.mts' ? 'module' : 'commonjs';
  return type ? `${type}-typescript` : 'typescript';
}

const hasTypes = (/** @type {Format} */ format) => format?.endsWith('typescript') === true;
const isModule = (/** @type {Format} */ format) => format?.startsWith('module') === true;
const isAmbiguous = (/** @type {Format} */ format) => format === undefined || format === 'typescript';

/** @param {string} content @param {Format} format Whether it is ambiguous, and parses only as an ES module. */
const turnsOutModule = (content, format) =>
  isAmbiguous(format) && binding('parser').scan(content, hasTypes(format)) === undefined;

module.exports = { lastExtension, formatOf, hasTypes, isAmbiguous, isModule, turnsOutModule };
