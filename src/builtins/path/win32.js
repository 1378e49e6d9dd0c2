// Windows paths, for programs that handle them on any system.
'use strict';
const { validateString } = require('../../runtime/validate.js');
const { collapse, concatenate, route, segmentFunctions } = require('./segments.js');

const SEP = '\\';
const DRIVE = /^[a-z]:/i;
const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/;
const RESERVED_DEVICE = /^(CON|PRN|AUX|NUL|(COM|LPT)[1-9\xb9\xb2\xb3]):/i;

/** @param {string | undefined} char */
const isSeparator = (char) => char === '/' || char === SEP;

/** @param {string} path */
const driveLength = (path) => (DRIVE.test(path) ? 2 : 0);

/** @param {string} path */
function rootLength(path) {
  const length = SHARE.exec(path)?.[0].length ?? driveLength(path);
  return length + (isSeparator(path[length]) ? 1 : 0);
}

/**
 * @param {string} path
 * @returns The device is a drive, a share, or one of the namespaces "\\." and "\\?".
 */
function splitRoot(path) {
  const text = path.replaceAll('/', SEP);
  const share = SHARE.exec(text);
  if (!share) {
    const device = text.slice(0, driveLength(text));
    return { device, absolute: text[device.length] === SEP, rest: text.slice(device.length) };
  }
  const [whole, server, name] = share;
  if (server === '.' || server === '?') return { device: text.slice(0, 3), absolute: true, rest: text.slice(3) };
  return { device: `\\\\${server}\\${name}`, absolute: true, rest: text.slice(whole.length) };
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return isSeparator(path[driveLength(path)]);
}

/** @param {string} device @returns {string} Each drive has a working folder of its own. */
function workingFolder(device) {
  const process = require('process');
  const folder = (device && process.env[`=${device}`]) || process.cwd();
  const isElsewhere = device && folder[2] === SEP && folder.slice(0, 2).toLowerCase() !== device.toLowerCase();
  return isElsewhere ? device + SEP : folder;
}

/** @param {string[]} paths */
function resolve(...paths) {
  let device = '';
  let absolute = false;
  let tail = '';
  for (let i = paths.length - 1; i >= -1 && !(absolute && device); i--) {
    const path = i < 0 ? workingFolder(device) : paths[i];
    validateString(path, `paths[${i}]`);
    const root = splitRoot(path);
    if (root.device && device && root.device.toLowerCase() !== device.toLowerCase()) continue;
    device ||= root.device;
    if (absolute) continue;
    tail = root.rest + SEP + tail;
    absolute = root.absolute;
  }
  return device + (absolute ? SEP : '') + collapse(tail, SEP, !absolute) || '.';
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  const reserved = RESERVED_DEVICE.exec(path)?.[0] ?? '';
  const { device, absolute, rest } = reserved
    ? { device: reserved, absolute: false, rest: path.slice(reserved.length).replaceAll('/', SEP) }
    : splitRoot(path);
  let tail = collapse(rest, SEP, !absolute) || (absolute ? '' : '.');
  if (tail && rest.endsWith(SEP)) tail += SEP;
  // A relative path must not turn into one that names a drive or a device.
  const couldBeDevice = reserved || (!absolute && !device && (DRIVE.test(tail) || /:([\\/]|$)/.test(path)));
  return (couldBeDevice ? '.\\' : '') + device + (absolute ? SEP : '') + tail;
}

/** @param {string[]} paths */
function join(...paths) {
  let joined = concatenate(paths, SEP);
  // Only a first part that starts like a share may make the result one.
  if (!/^[\\/]{2}[^\\/]/.test(paths.find(Boolean) ?? '')) joined = joined.replace(/^[\\/]+/, SEP);
  return joined.split(SEP).some((segment) => RESERVED_DEVICE.test(segment)) ? joined.replaceAll('/', SEP) : normalize(joined);
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const [origin, target] = [resolve(from), resolve(to)];
  const [start, end] = [origin, target].map((path) => path.split(SEP).filter(Boolean));
  let shared = 0;
  while (shared < start.length && start[shared].toLowerCase() === end[shared]?.toLowerCase()) shared++;
  return shared === 0 && start.length > 0 && end.length > 0 ? target : route(start, end, shared, SEP);
}

/** @param {string} path */
function toNamespacedPath(path) {
  if (typeof path !== 'string' || !path) return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC${resolved.slice(1)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

const win32 = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  ...segmentFunctions(SEP, rootLength, driveLength),
  sep: SEP,
  delimiter: ';',
  _makeLong: toNamespacedPath,
};

module.exports = Object.assign(win32, { win32, posix: require('./posix.js') });
