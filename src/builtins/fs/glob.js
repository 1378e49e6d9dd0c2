// fs.glob. One walk serves all the patterns, and lists a folder only where one of them has a wildcard.
'use strict';
const { basename, dirname, join, resolve } = require('path');
const { invalidArgType } = require('../../runtime/errors.js');
const { validateObject, validateString } = require('../../runtime/validate.js');
const { GLOBSTAR, compileGlob, globMatcher, matchesName } = require('../path/glob.js');
const { toPathText, toSwitch } = require('./arguments.js');
const { promiseForm, runSteps } = require('./forms.js');
const { operations } = require('./operations.js');
const { Dirent, direntTypeOf } = require('./stats.js');

/** @typedef {import('./forms.js').Steps} Steps */
/** @typedef {{ segment: import('../path/glob.js').Segment, next: Place, isFirst: boolean } | null} Place What is left of a pattern. */

/** @param {unknown} list @param {string} name @returns {string[]} */
function toStrings(list, name) {
  if (!Array.isArray(list)) throw invalidArgType(name, 'string|string[]', list);
  list.forEach((item, i) => validateString(item, `${name}[${i}]`));
  return list;
}

/** @param {string} name @param {unknown[]} args @returns {Steps} Gives undefined for what cannot be read. */
function* attempt(name, ...args) {
  try {
    return yield (/** @type {import('./forms.js').Done} */ done) => operations[name](done, ...args);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG'].includes(error.code)) return undefined;
    throw error;
  }
}

class Search {
  /** @type {unknown[]} */
  found = [];
  #seen = new Set();
  #root;
  #typed;
  #followsLinks;
  /** @type {Place[]} */
  #starts;
  /** @type {(path: string, entry: any) => boolean} */
  #isExcluded = () => false;

  /** @param {unknown} pattern @param {any} options */
  constructor(pattern, options = {}) {
    validateObject(options, 'options');
    const { cwd, exclude, withFileTypes, followSymlinks } = options;
    this.#root = toPathText(cwd ?? '.', 'options.cwd');
    this.#typed = withFileTypes;
    this.#followsLinks = toSwitch(followSymlinks ?? undefined, 'options.followSymlinks');
    this.#starts = (typeof pattern === 'string' ? [pattern] : toStrings(pattern, 'patterns'))
      .filter(Boolean)
      .flatMap(compileGlob)
      .map((segments) =>
        segments.reduceRight((/** @type {Place} */ next, segment, i) => ({ segment, next, isFirst: i === 0 }), null),
      );
    if (typeof exclude === 'function') {
      this.#isExcluded = (path, entry) => exclude(withFileTypes ? entry : path);
    } else if (Array.isArray(exclude)) {
      const tests = toStrings(exclude, 'options.exclude').map((text) => globMatcher(resolve(this.#root, text)));
      this.#isExcluded = (path, entry) =>
        tests.some((test) => test(resolve(this.#root, path) + (entry.isDirectory() ? '/' : '')));
    } else if (exclude !== undefined && exclude !== null) {
      throw invalidArgType('options.exclude', 'string[]|function', exclude);
    }
  }

  /** @param {string} path As it is reported. */
  #locate(path) {
    return path[0] === '/' ? path : join(this.#root, path);
  }

  /** @param {string} path @returns {Steps} */
  *#lookUp(path) {
    const location = this.#locate(path);
    const stats = yield* attempt('lstat', location);
    return stats && new Dirent(basename(resolve(location)), direntTypeOf(stats), dirname(location));
  }

  /** @returns {Steps} */
  *run() {
    for (const path of ['.', '/']) {
      const places = this.#starts.filter((place) => (place?.segment === '') === (path === '/'));
      const entry = places.length > 0 && (yield* this.#lookUp(path));
      if (entry) yield* this.#visit(path, entry, places, []);
    }
    return this.found;
  }

  /** @param {string} path @param {any} entry */
  #report(path, entry) {
    if (this.#seen.size < this.#seen.add(path).size) this.found.push(this.#typed ? entry : path);
  }

  /**
   * @param {string} path
   * @param {any} entry
   * @param {Place[]} arrived Where each pattern stands after `path`.
   * @param {string[]} above The identities of the linked folders that lead here.
   * @returns {Steps}
   */
  *#visit(path, entry, arrived, above) {
    const target = entry.isSymbolicLink() ? yield* attempt('stat', this.#locate(path)) : undefined;
    const isFolder = (target ?? entry).isDirectory();
    const places = new Set(arrived);
    // Within a folder, "**" may stand for nothing, and so do "." and a slash.
    for (const place of isFolder ? places : []) {
      if (place && (place.segment === GLOBSTAR || place.segment === '' || place.segment === '.')) places.add(place.next);
    }
    if (places.delete(null)) this.#report(path, entry);
    if (!isFolder) return;

    const route = target ? [...above, `${target.dev}:${target.ino}`] : above;
    const followsLinks = this.#followsLinks && new Set(route).size === route.length;
    const open = /** @type {NonNullable<Place>[]} */ ([...places]).filter(({ segment }) => segment !== '' && segment !== '.');
    const prefix = path === '.' ? '' : path === '/' ? path : `${path}/`;
    for (const [name, child] of yield* this.#candidates(path, open)) {
      const next = advance(open, name, child, followsLinks);
      if (next.length === 0) continue;
      const inner = name === '..' ? join(path, name) : prefix + name;
      if (this.#isExcluded(inner, child)) continue;
      if (!child.isFile()) yield* this.#visit(inner, child, next, route);
      else if (next.includes(null)) this.#report(inner, child);
    }
  }

  /** @param {string} path @param {NonNullable<Place>[]} places @returns {Steps} The entries that may match, each after its name. */
  *#candidates(path, places) {
    const lists = places.some(({ segment }) => typeof segment !== 'string');
    const listed = lists && (yield* attempt('readdir', this.#locate(path), { withFileTypes: true }));
    const entries = listed ? listed.map((/** @type {any} */ entry) => [entry.name, entry]) : [];
    for (const name of new Set(places.map(({ segment }) => segment))) {
      const entry = typeof name === 'string' && (!listed || name === '..') && (yield* this.#lookUp(join(path, name)));
      if (entry) entries.push([name, entry]);
    }
    return entries;
  }
}

/** @param {NonNullable<Place>[]} places @param {string} name @param {any} entry @param {boolean} followsLinks */
function advance(places, name, entry, followsLinks) {
  const next = [];
  for (const place of places) {
    if (!matchesName(place.segment, name)) continue;
    if (place.segment !== GLOBSTAR) next.push(place.next);
    else if (entry.isDirectory() || (followsLinks && entry.isSymbolicLink())) next.push(place);
    // As in bash, a "**" that does not begin the pattern may end at a link.
    else if (place.next === null || (!place.isFirst && entry.isSymbolicLink())) next.push(place.next);
  }
  return next;
}

/** @type {import('./forms.js').Operation} */
const glob = (done, pattern, options) => runSteps(done, new Search(pattern, options).run());

/** @param {unknown} pattern @param {unknown} options */
async function* iterateGlob(pattern, options) {
  const search = new Search(pattern, options);
  const steps = search.run();
  for (let step = steps.next(); !step.done;) {
    step = await promiseForm(step.value, 'glob')().then(
      (result) => steps.next(result),
      (error) => steps.throw(error),
    );
    yield* search.found.splice(0);
  }
}

module.exports = { glob, iterateGlob };
