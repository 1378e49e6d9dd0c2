// Every operation that has a synchronous and a callback form. forms.js explains how they are described.
'use strict';
const { validateObject, validateOneOf } = require('../../runtime/validate.js');
const { UTF8 } = require('../buffer/encodings.js');
const {
  NO_OPTIONS,
  abortErrorOf,
  textOrBuffer,
  toEncoding,
  toFlags,
  toMode,
  toOptions,
  toPath,
  toSmallMode,
  toSwitch,
  toUnixTimestamp,
} = require('./arguments.js');
const { shaped } = require('./forms.js');
const { StatFs, readStats } = require('./stats.js');
const native = binding('fs');

/** @typedef {import('./forms.js').Operation} Operation */

const errors = () => require('../../runtime/errors.js');

/** @param {Function} inspect @param {boolean} isAlwaysLenient Whether throwIfNoEntry applies in every form. @returns {Operation} */
const statter = (inspect, isAlwaysLenient) => (done, file, options) => {
  const { bigint, throwIfNoEntry, signal } = options ?? NO_OPTIONS;
  const mayBeMissing = throwIfNoEntry === false && (isAlwaysLenient || !done);
  return shaped(
    done,
    (next) => inspect(file, bigint, mayBeMissing, next),
    (found) => {
      if (done && signal?.aborted) throw abortErrorOf(signal);
      return found ? readStats(bigint) : undefined;
    },
  );
};

/** @param {Function} change @returns {Operation} */
const timeSetter = (change) => (done, file, atime, mtime) => {
  const names = change === native.futimes ? ['atime', 'mtime'] : [];
  return change(file, toUnixTimestamp(atime, names[0]), toUnixTimestamp(mtime, names[1]), done);
};

/** @param {unknown} options */
const nameEncoding = (options) => toEncoding(toOptions(options).encoding, UTF8);

/** @param {(path: any, encoding: number | undefined, done: unknown) => unknown} find @returns {Operation} */
const namer = (find) => (done, path, options) => shaped(done, (next) => find(path, nameEncoding(options), next), textOrBuffer);

/** @param {any} path As Node does, this resolves ".." before it follows any link. */
function resolveDots(path) {
  const checked = toPath(path instanceof Object && !path.href && !ArrayBuffer.isView(path) ? `${path}` : path);
  if (typeof checked === 'string') return require('path').resolve(checked);
  return checked[0] === '/'.charCodeAt(0) ? checked : require('./entries.js').joinPath(require('process').cwd(), checked);
}

/** @type {Operation} */
function mkdir(done, path, options) {
  const { recursive, mode } =
    typeof options === 'number' || typeof options === 'string' ? { recursive: false, mode: options } : (options ?? NO_OPTIONS);
  const makesParents = toSwitch(recursive, 'options.recursive');
  return shaped(
    done,
    (next) => native.mkdir(path, UTF8, toMode(mode, 0o777), makesParents, next),
    (first) => first || undefined,
  );
}

/** @type {Operation} */
function readdir(done, path, options) {
  const { direntsOf, listingEncoding, namesOf } = require('./entries.js');
  const { encoding, withFileTypes, recursive } = toOptions(options);
  const folder = toPath(path);
  const descends = toSwitch(recursive ?? undefined, 'options.recursive');
  return shaped(
    done,
    (next) => native.readdir(folder, listingEncoding(encoding), withFileTypes, descends, next),
    (listing) => (withFileTypes ? direntsOf(listing, encoding, folder) : namesOf(listing, encoding)),
  );
}

/** @type {Operation} */
function rmdir(done, path, options) {
  if (options !== undefined) validateObject(options, 'options');
  if (options?.recursive !== undefined)
    throw errors().invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
  return native.rmdir(path, done);
}

/** @type {Operation} */
function rm(done, path, options) {
  if (options !== undefined) validateObject(options, 'options');
  const { recursive, force, maxRetries = 0, retryDelay = 100 } = options ?? NO_OPTIONS;
  return native.rm(
    path,
    toSwitch(recursive, 'options.recursive'),
    toSwitch(force, 'options.force'),
    maxRetries,
    retryDelay,
    done,
  );
}

/** @type {Operation} */
function symlink(done, target, path, type) {
  validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
  return native.symlink(target, path, done);
}

/** @type {Operation} */
function mkstemp(done, prefix, options) {
  return shaped(
    done,
    (next) => native.mkstemp(prefix, nameEncoding(options), next),
    ([path, fd]) => ({ path: textOrBuffer(path), fd }),
  );
}

/** @type {Record<string, Operation>} */
const operations = {
  ...require('./contents.js').operations,
  open: (done, path, flags, mode) => native.open(path, toFlags(flags), toMode(mode, 0o666), done),
  close: (done, fd) => native.close(fd, done),
  access: (done, path, mode) => native.access(path, toSmallMode(mode), done),
  stat: statter(native.stat, true),
  lstat: statter(native.lstat, false),
  fstat: statter(native.fstat, false),
  statfs: (done, path, options) =>
    shaped(
      done,
      (next) => native.statfs(path, next),
      () => new StatFs(options?.bigint),
    ),
  chmod: (done, path, mode) => native.chmod(toPath(path), toMode(mode), done),
  fchmod: (done, fd, mode) => native.fchmod(fd, toMode(mode), done),
  chown: (done, path, uid, gid) => native.chown(path, uid, gid, done),
  lchown: (done, path, uid, gid) => native.lchown(path, uid, gid, done),
  fchown: (done, fd, uid, gid) => native.fchown(fd, uid, gid, done),
  utimes: timeSetter(native.utimes),
  lutimes: timeSetter(native.lutimes),
  futimes: timeSetter(native.futimes),
  rename: (done, from, to) => native.rename(from, to, done),
  link: (done, existing, path) => native.link(existing, path, done),
  symlink,
  unlink: (done, path) => native.unlink(path, done),
  readlink: namer(native.readlink),
  realpath: namer((path, encoding, done) => native.realpath(resolveDots(path), encoding, true, done)),
  nativeRealpath: namer((path, encoding, done) => native.realpath(path, encoding, false, done)),
  mkdir,
  mkdtemp: namer(native.mkdtemp),
  mkstemp,
  readdir,
  rmdir,
  rm,
  copyFile: (done, source, target, mode) => native.copyFile(source, target, toSmallMode(mode), done),
  cp: (done, source, target, options) => require('./copy.js').copy(done, source, target, options),
  opendir: (done, path, options) => require('./dir.js').opendir(done, path, options),
  glob: (done, pattern, options) => require('./glob.js').glob(done, pattern, options),
};

module.exports = { operations, resolveDots };
