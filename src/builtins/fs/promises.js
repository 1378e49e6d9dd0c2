'use strict';
const { toOptions } = require('./arguments.js');
const { promiseForm, shaped } = require('./forms.js');
const { operations, resolveDots } = require('./operations.js');

/** @typedef {import('./forms.js').Operation} Operation */

const fileHandles = () => require('./file-handle.js');

/** @param {unknown} value @returns {value is any} No FileHandle exists until its script has loaded. */
function isFileHandle(value) {
  const loaded = typeof value === 'object' && require.loaded('builtins/fs/file-handle');
  return loaded && value instanceof loaded.FileHandle;
}

/** @type {Record<string, any>} */
const promises = {};
for (const name of 'access copyFile cp opendir rename truncate rm rmdir mkdir readdir readlink symlink lstat stat statfs link unlink chmod lchown chown utimes lutimes mkdtemp'.split(
  ' ',
)) {
  promises[name] = promiseForm(operations[name], name);
}

/** @type {Operation} */
function openHandle(done, path, flags, mode) {
  return shaped(
    done,
    (next) => operations.open(next, path, flags, mode),
    (fd) => new (fileHandles().FileHandle)(fd),
  );
}
const open = promiseForm(openHandle, 'open');

/** @type {Operation} */
function makeTemporaryHandle(done, prefix, options) {
  return shaped(
    done,
    (next) => operations.mkstemp(next, prefix, options),
    ({ path, fd }) => ({ __proto__: null, path, handle: new (fileHandles().FileHandle)(fd) }),
  );
}

/** @param {string} name The callback forms take a descriptor too; these take a FileHandle instead. */
function byPathOnly(name) {
  return promiseForm((done, path, ...rest) => operations[name](done, require('./arguments.js').toPath(path), ...rest), name);
}

const readByPath = byPathOnly('readFile');

/** @param {unknown} file @param {unknown} [options] */
const readFile = (file, options) => (isFileHandle(file) ? file.readFile(options) : readByPath(file, options));

/** @param {string} name @param {string} usualFlag */
function writer(name, usualFlag) {
  const writeByPath = byPathOnly(name);

  /** @param {unknown} path @param {unknown} data @param {unknown} options */
  async function writeSequence(path, data, options) {
    const { flag, mode } = toOptions(options);
    const handle = await open(path, flag || usualFlag, mode);
    try {
      await handle.writeFile(data, options);
    } finally {
      await handle.close();
    }
  }

  return {
    /** @param {unknown} file @param {unknown} data @param {unknown} [options] */
    [name](file, data, options) {
      if (isFileHandle(file)) return file.writeFile(data, options);
      const isWhole = typeof data === 'string' || ArrayBuffer.isView(data) || !fileHandles().isSequence(data);
      return (isWhole ? writeByPath : writeSequence)(file, data, options);
    },
  };
}

/** @param {unknown} prefix @param {unknown} [options] */
async function mkdtempDisposable(prefix, options) {
  const cwd = require('process').cwd();
  const path = await promises.mkdtemp(prefix, options);
  const absolute = typeof path === 'string' ? require('path').resolve(cwd, path) : resolveDots(path);
  const remove = () => promises.rm(absolute, { recursive: true, force: true });
  return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
}

async function lchmod() {
  throw require('../../runtime/errors.js').codedError(
    Error,
    'ERR_METHOD_NOT_IMPLEMENTED',
    'The lchmod() method is not implemented',
  );
}

module.exports = Object.assign(promises, writer('writeFile', 'w'), writer('appendFile', 'a'), {
  open,
  readFile,
  realpath: promiseForm(operations.nativeRealpath, 'realpath'),
  mkstemp: promiseForm(makeTemporaryHandle, 'mkstemp'),
  mkdtempDisposable,
  lchmod,
  glob: (/** @type {unknown} */ pattern, /** @type {unknown} */ options) => require('./glob.js').iterateGlob(pattern, options),
  watch: (/** @type {unknown} */ path, /** @type {unknown} */ options) => require('./watch.js').iterateChanges(path, options),
  constants: require('./index.js').constants,
});
