// Stats, and their kin that are read from the shared slots.
'use strict';
const { constants, slots } = binding('fs');
const unsigned = new BigUint64Array(slots.buffer);
const signed = new BigInt64Array(slots.buffer);

const COUNTS = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];

/** @type {[method: string, statType: number, direntType: number][]} */
const KINDS = [
  ['isDirectory', constants.S_IFDIR, constants.UV_DIRENT_DIR],
  ['isFile', constants.S_IFREG, constants.UV_DIRENT_FILE],
  ['isBlockDevice', constants.S_IFBLK, constants.UV_DIRENT_BLOCK],
  ['isCharacterDevice', constants.S_IFCHR, constants.UV_DIRENT_CHAR],
  ['isSymbolicLink', constants.S_IFLNK, constants.UV_DIRENT_LINK],
  ['isFIFO', constants.S_IFIFO, constants.UV_DIRENT_FIFO],
  ['isSocket', constants.S_IFSOCK, constants.UV_DIRENT_SOCKET],
];

/** @type {Record<string, any>} */
const common = {};
for (const [method, type] of KINDS) {
  /** @this {{ mode: number | bigint }} */
  common[method] = function () {
    return (Number(this.mode) & constants.S_IFMT) === type;
  };
}
// A Date is made when it is first asked for.
for (const name of TIMES) {
  const field = `${name}Ms`;
  /** @this {object} @param {unknown} value */
  const set = function (value) {
    Reflect.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
  };
  /** @this {Record<string, number | bigint>} */
  const get = function () {
    const date = new Date(Math.round(Number(this[field])));
    set.call(this, date);
    return date;
  };
  Object.defineProperty(common, name, { get, set, enumerable: true, configurable: true });
  Object.defineProperty(common, `${name}Instant`, { get: refuseInstant, configurable: true });
}

function refuseInstant() {
  throw require('../../runtime/errors.js').notImplemented('Temporal.Instant');
}

/** @this {any} @param {number[]} fields */
function Stats(...fields) {
  [...COUNTS, ...TIMES.map((name) => `${name}Ms`)].forEach((name, i) => (this[name] = fields[i]));
}
Object.setPrototypeOf(Stats.prototype, common);

/** Makes a Stats, with each field spelt out for speed. @this {any} @param {ArrayLike<number>} from */
function FilledStats(from) {
  this.dev = from[0];
  this.mode = from[1];
  this.nlink = from[2];
  this.uid = from[3];
  this.gid = from[4];
  this.rdev = from[5];
  this.blksize = from[6];
  this.ino = from[7];
  this.size = from[8];
  this.blocks = from[9];
  this.atimeMs = from[10] * 1e3 + from[11] / 1e6;
  this.mtimeMs = from[12] * 1e3 + from[13] / 1e6;
  this.ctimeMs = from[14] * 1e3 + from[15] / 1e6;
  this.birthtimeMs = from[16] * 1e3 + from[17] / 1e6;
}
FilledStats.prototype = Stats.prototype;

/** @this {any} */
function BigIntStats() {
  const nanoseconds = TIMES.map((_, i) => signed[10 + 2 * i] * 1_000_000_000n + signed[11 + 2 * i]);
  COUNTS.forEach((name, i) => (this[name] = unsigned[i]));
  TIMES.forEach((name, i) => (this[`${name}Ms`] = nanoseconds[i] / 1_000_000n));
  TIMES.forEach((name, i) => (this[`${name}Ns`] = nanoseconds[i]));
}
Object.setPrototypeOf(BigIntStats.prototype, common);

/** @param {unknown} bigint @returns {any} What a binding has just put in the slots. */
const readStats = (bigint) => (bigint ? new BigIntStats() : new FilledStats(slots));

/** @param {unknown} bigint @returns What a watcher reports for a missing file. */
function emptyStats(bigint) {
  slots.fill(0);
  return readStats(bigint);
}

class StatFs {
  /** @param {unknown} bigint */
  constructor(bigint) {
    ['type', 'bsize', 'frsize', 'blocks', 'bfree', 'bavail', 'files', 'ffree'].forEach((name, i) => {
      /** @type {any} */ (this)[name] = bigint ? unsigned[i] : Number(unsigned[i]);
    });
  }
}

const TYPE = Symbol('type');

class Dirent {
  /** @param {any} name @param {number} type @param {any} parentPath */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    /** @type {any} */ (this)[TYPE] = type;
  }
}
for (const [method, , type] of KINDS) {
  /** @this {any} */
  const value = function () {
    return this[TYPE] === type;
  };
  Object.defineProperty(Dirent.prototype, method, { value, writable: true, configurable: true });
}

/** @param {any} stats @returns {number} The type that a Dirent of the same file has. */
const direntTypeOf = (stats) => KINDS.find(([method]) => stats[method]())?.[2] ?? constants.UV_DIRENT_UNKNOWN;

module.exports = { Dirent, StatFs, Stats, direntTypeOf, emptyStats, readStats };
