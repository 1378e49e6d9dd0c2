'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { callbackForm, syncForm } = require('./forms.js');
const native = binding('fs');

// The operations that each script describes. It loads when the first of them is called.
const OPERATIONS = {
  'builtins/fs/contents': 'read write readv writev readFile writeFile appendFile truncate ftruncate fsync fdatasync',
  'builtins/fs/operations':
    'open close access stat lstat fstat statfs chmod fchmod chown lchown fchown utimes lutimes futimes rename link symlink ' +
    'unlink readlink realpath nativeRealpath mkdir mkdtemp mkstemp readdir rmdir rm copyFile cp opendir glob',
};

/** @type {Record<string, any>} */
const fs = {};
for (const [script, names] of Object.entries(OPERATIONS)) {
  for (const name of names.split(' ')) {
    /** @type {import('./forms.js').Operation | undefined} */
    let operation;
    const find = () => (operation ??= require(script).operations[name]);
    if (name === 'nativeRealpath') {
      fs.realpath.native = callbackForm(find, 'realpath');
      fs.realpathSync.native = syncForm(find, 'realpath');
    } else {
      fs[name] = callbackForm(find, name);
      fs[`${name}Sync`] = syncForm(find, name);
    }
  }
}

/** @param {unknown} error */
function throwIfAny(error) {
  if (error) throw error;
}

/** @param {number} fd @param {(error: unknown) => void} callback */
function close(fd, callback = throwIfAny) {
  require('../../runtime/validate.js').validateFunction(callback, 'cb');
  native.close(fd, callback);
}

/** @param {unknown} path */
function existsSync(path) {
  try {
    return native.exists(path);
  } catch {
    return false;
  }
}

/** @param {unknown} path @param {(exists: boolean) => void} callback */
function exists(path, callback) {
  require('../../runtime/validate.js').validateFunction(callback, 'cb');
  try {
    native.exists(path, (/** @type {null} */ _, /** @type {boolean} */ found) => callback(found));
  } catch {
    require('process').nextTick(callback, false);
  }
}

/** @param {unknown} prefix @param {unknown} [options] */
function mkdtempDisposableSync(prefix, options) {
  const { operations, resolveDots } = require('./operations.js');
  const path = operations.mkdtemp(undefined, prefix, options);
  const absolute = resolveDots(path);
  const remove = () => operations.rm(undefined, absolute, { recursive: true, force: true });
  return { path, remove, [Symbol.dispose]: remove };
}

// Programs call these two with `new` as well.

/** @param {unknown} path @param {unknown} [options] */
function createReadStream(path, options) {
  return new fs.ReadStream(path, options);
}

/** @param {unknown} path @param {unknown} [options] */
function createWriteStream(path, options) {
  return new fs.WriteStream(path, options);
}

// What util.promisify makes of the functions whose callbacks do not take just an error and a result.
const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
const RESULT_NAMES = Symbol.for('gyre.promisify.resultNames');
Object.defineProperty(exists, PROMISIFIED, {
  value: { exists: (/** @type {unknown} */ path) => new Promise((resolve) => exists(path, resolve)) }.exists,
});
for (const [name, count, data] of [
  ['read', 'bytesRead', 'buffer'],
  ['readv', 'bytesRead', 'buffers'],
  ['write', 'bytesWritten', 'buffer'],
  ['writev', 'bytesWritten', 'buffer'],
]) {
  Object.defineProperty(fs[name], RESULT_NAMES, { value: [count, data] });
}

/** @param {string} script @param {string} name @returns {(...args: unknown[]) => unknown} A function that loads on first call. */
const forward = (script, name) => ({ [name]: (/** @type {unknown[]} */ ...args) => require(script)[name](...args) })[name];

Object.assign(fs, {
  close,
  exists,
  existsSync,
  lchmod: undefined,
  lchmodSync: undefined,
  mkdtempDisposableSync,
  createReadStream,
  createWriteStream,
  openAsBlob: forward('builtins/fs/web', 'openAsBlob'),
  openAsBlobSync: forward('builtins/fs/web', 'openAsBlobSync'),
  watch: forward('builtins/fs/watch', 'watch'),
  watchFile: forward('builtins/fs/watch-file', 'watchFile'),
  unwatchFile: forward('builtins/fs/watch-file', 'unwatchFile'),
  _toUnixTimestamp: forward('builtins/fs/arguments', 'toUnixTimestamp'),
});
for (const name of ['ReadStream', 'WriteStream']) {
  for (const alias of [name, `File${name}`]) defineLazy(fs, alias, () => /** @type {any} */ (require('./streams.js'))[name]);
}
defineLazy(fs, 'Utf8Stream', () => require('./utf8-stream.js').Utf8Stream);
defineLazy(fs, 'Dirent', () => require('./stats.js').Dirent);
defineLazy(fs, 'Stats', () => require('./stats.js').Stats);
defineLazy(fs, 'Dir', () => require('./dir.js').Dir);
defineLazy(fs, 'promises', () => require('./promises.js'));

module.exports = Object.defineProperty(fs, 'constants', { value: { __proto__: null, ...native.constants }, enumerable: true });
