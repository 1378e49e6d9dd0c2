'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { validateString } = require('../../runtime/validate.js');
const { collapse, concatenate, route, segmentFunctions } = require('./segments.js');

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return path[0] === '/';
}

/** @param {string[]} paths */
function resolve(...paths) {
  let joined = '';
  for (let i = paths.length - 1; i >= -1 && joined[0] !== '/'; i--) {
    const path = i < 0 ? require('process').cwd() : paths[i];
    if (typeof path !== 'string') validateString(path, `paths[${i}]`);
    if (path) joined = joined ? `${path}/${joined}` : path;
  }
  return joined[0] === '/' ? `/${collapse(joined, '/', false)}` : collapse(joined, '/', true) || '.';
}

/** @param {string} path */
function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const body = collapse(path, '/', !root);
  if (root && !body) return root;
  return root + (body || '.') + (path[path.length - 1] === '/' ? '/' : '');
}

/** @param {string[]} paths */
const join = (...paths) => normalize(concatenate(paths, '/'));

/** @param {string} from @param {string} to */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const [start, end] = [from, to].map((path) => resolve(path).split('/').filter(Boolean));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return route(start, end, shared, '/');
}

/** @param {string} path */
const toNamespacedPath = (path) => path;

const posix = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  ...segmentFunctions(
    '/',
    (path) => (path[0] === '/' ? 1 : 0),
    () => 0,
  ),
  sep: '/',
  delimiter: ':',
  _makeLong: toNamespacedPath,
};
defineLazy(posix, 'win32', () => require('./win32.js'));

module.exports = Object.assign(posix, { posix });
