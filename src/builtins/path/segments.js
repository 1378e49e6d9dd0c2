// What POSIX and Windows paths have in common: everything after the root.
'use strict';
const { validateObject, validateString } = require('../../runtime/validate.js');

const DOT = 46;
const SLASH = 47;

/**
 * Drops empty and "." segments, and resolves "..".
 * @param {string} path Without its root, and with `sep` as its only separator.
 * @param {string} sep
 * @param {boolean} keepsParents Whether a ".." with nothing before it stays, as it does in a relative path.
 */
function collapse(path, sep, keepsParents) {
  // Segments that need no change are taken in runs, so a tidy path costs one slice.
  let result = '';
  let runStart = 0;
  let depth = 0;
  for (let start = 0, end; start <= path.length; start = end + 1) {
    end = path.indexOf(sep, start);
    if (end < 0) end = path.length;
    const length = end - start;
    const isDots = length <= 2 && (length === 0 || (path.charCodeAt(start) === DOT && path.charCodeAt(end - 1) === DOT));
    if (!isDots) depth++;
    if (!isDots || (length === 2 && depth === 0 && keepsParents)) continue;
    if (start > runStart) result += (result && sep) + path.slice(runStart, start - 1);
    runStart = end + 1;
    if (length === 2 && depth > 0) {
      result = result.slice(0, Math.max(result.lastIndexOf(sep), 0));
      depth--;
    }
  }
  return runStart < path.length ? result + (result && sep) + path.slice(runStart) : result;
}

/**
 * The way from one folder to another.
 * @param {string[]} from
 * @param {string[]} to
 * @param {number} shared How many of the first segments they have in common.
 * @param {string} sep
 */
function route(from, to, shared, sep) {
  return [...from.slice(shared).fill('..'), ...to.slice(shared)].join(sep);
}

/** @param {string} base */
function extensionOf(base) {
  const dot = base.lastIndexOf('.');
  return dot <= 0 || base === '..' ? '' : base.slice(dot);
}

/**
 * The functions that differ only in their separators and roots.
 * @param {string} sep
 * @param {(path: string) => number} rootLength
 * @param {(path: string) => number} driveLength The part of the root that can never be a base name.
 */
function segmentFunctions(sep, rootLength, driveLength) {
  const sepCode = sep.charCodeAt(0);

  /** @param {number} code */
  const isSeparator = (code) => code === SLASH || code === sepCode;

  /** @param {string} path @param {number} floor @returns Where the last segment ends. */
  function baseEnd(path, floor) {
    let at = path.length;
    while (at > floor && isSeparator(path.charCodeAt(at - 1))) at--;
    return at;
  }

  /** @param {string} path @param {number} floor @param {number} at Where a segment ends. */
  function baseStart(path, floor, at) {
    while (at > floor && !isSeparator(path.charCodeAt(at - 1))) at--;
    return at;
  }

  /** @param {string} path @param {string} [suffix] */
  function basename(path, suffix) {
    if (suffix !== undefined) validateString(suffix, 'suffix');
    validateString(path, 'path');
    const floor = driveLength(path);
    const end = baseEnd(path, floor);
    const base = path.slice(baseStart(path, floor, end), end);
    if (!suffix) return base;
    if (suffix === path) return '';
    return base.length > suffix.length && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
  }

  /** @param {string} path */
  function dirname(path) {
    validateString(path, 'path');
    const floor = rootLength(path);
    const start = baseStart(path, floor, baseEnd(path, floor));
    // POSIX gives two leading slashes a meaning of their own.
    if (start === 2 && floor === 1 && sep === '/') return '//';
    return path.slice(0, start > floor ? start - 1 : floor) || '.';
  }

  /** @param {string} path */
  const extname = (path) => extensionOf(basename(path));

  /** @param {string} path */
  function parse(path) {
    validateString(path, 'path');
    const floor = rootLength(path);
    const end = baseEnd(path, floor);
    const start = baseStart(path, floor, end);
    const base = path.slice(start, end);
    const ext = extensionOf(base);
    const dir = path.slice(0, start > floor ? start - 1 : floor);
    return { root: path.slice(0, floor), dir, base, ext, name: base.slice(0, base.length - ext.length) };
  }

  /** @param {Partial<ReturnType<typeof parse>>} pathObject */
  function format(pathObject) {
    validateObject(pathObject, 'pathObject');
    const { root, ext } = pathObject;
    const dir = pathObject.dir || root;
    const base = pathObject.base || `${pathObject.name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
    return dir ? `${dir}${dir === root ? '' : sep}${base}` : base;
  }

  /** @param {string} path @param {string} pattern */
  function matchesGlob(path, pattern) {
    validateString(path, 'path');
    validateString(pattern, 'pattern');
    return require('./glob.js').globMatcher(pattern)(path.replaceAll(sep, '/'));
  }

  return { dirname, basename, extname, format, parse, matchesGlob };
}

/** @param {unknown[]} paths @param {string} sep @returns Those that are not empty, with `sep` between them. */
function concatenate(paths, sep) {
  let joined = '';
  for (let i = 0; i < paths.length; i++) {
    const path = paths[i];
    validateString(path, 'path');
    if (path) joined += joined ? sep + path : path;
  }
  return joined;
}

module.exports = { collapse, concatenate, route, segmentFunctions };
