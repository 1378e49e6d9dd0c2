// Connects a Socket: looks the host up, and tries its addresses in turn.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const {
  validateBoolean,
  validateFunction,
  validateInt32,
  validateNumber,
  validateString,
} = require('../../runtime/validate.js');
const { isIP, validatePort } = require('./ip.js');
const { kCreateHandle, setHandle } = require('./socket.js');
const { addressError, errors, netError, watchedChannel } = require('./support.js');
const { UV_ETIMEDOUT } = binding('stream_handle').constants;

/** @typedef {{ address: string, family: number }} Candidate */

const LEAST_ATTEMPT_MS = 10;
const defaults = { autoSelectFamily: true, attemptTimeout: 500 };
const clientSockets = watchedChannel('net.client.socket');

/** @param {any} ms @param {string} name @returns {number} */
function validateAttemptTimeout(ms, name) {
  validateInt32(ms, name, 1);
  return Math.max(ms, LEAST_ATTEMPT_MS);
}

/** @param {any} socket */
function onConnected(socket) {
  const typeOfService = socket.getTypeOfService();
  if (typeOfService) socket._handle.typeOfService(typeOfService);
  socket.connecting = false;
  socket._sockname = null;
  socket._unrefTimer();
  socket.emit('connect');
  socket.emit('ready');
  if (!socket.isPaused()) socket.read(0);
  // A read that was asked for while connecting is still outstanding.
  if (socket._readableState.reading && socket._handle) socket._read();
}

/** @param {any} socket @param {string} path */
function connectToPath(socket, path) {
  const handle = socket._handle;
  const status = handle.connectPath(path);
  const report = () => {
    if (socket._handle !== handle) return;
    if (status < 0) socket.destroy(addressError(status, 'connect', path));
    else onConnected(socket);
  };
  require('timers').setImmediate(report);
}

/** @param {{ family?: number | string }} options */
const familyOf = ({ family }) => (family === 'IPv4' ? 4 : family === 'IPv6' ? 6 : family);

/** @param {unknown} address */
const invalidAddress = (address) => netError('ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`, TypeError);

/**
 * @param {any} socket
 * @param {any} options
 * @param {Candidate} candidate
 * @param {number} port
 * @param {(error?: Error) => void} done
 */
function attempt(socket, { localAddress, localPort }, { address, family }, port, done) {
  if (socket.blockList?.check(address, `ipv${family}`)) {
    return done(netError('ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`));
  }
  const handle = socket._handle;
  if (localAddress || localPort) {
    const local = localAddress || (family === 4 ? '0.0.0.0' : '::');
    const status = handle.bind(local, localPort || 0);
    if (status < 0) return done(addressError(status, 'bind', local, localPort));
  }
  socket.emit('connectionAttempt', address, port, family);
  const settle = (/** @type {number} */ status) => {
    if (socket._handle !== handle) return;
    if (status === 0) return done();
    const error = addressError(status, 'connect', address, port);
    socket.emit('connectionAttemptFailed', address, port, family, error);
    done(error);
  };
  const status = handle.connect(address, port, settle);
  if (status < 0) settle(status);
}

/** @param {any} socket @param {any} options @param {Candidate[]} candidates @param {number} port @param {number} attemptMs */
function tryInTurn(socket, options, candidates, port, attemptMs) {
  /** @type {Error[]} */
  const failures = [];
  if (candidates.length > 1) socket.autoSelectFamilyAttemptedAddresses = [];
  /** @type {any} */
  let timer;

  /** @param {Error} [error] */
  function onOutcome(error) {
    timer?.close();
    if (!socket.connecting) return;
    if (!error) return onConnected(socket);
    if (candidates.length === 1) return void socket.destroy(error);
    if (failures.push(error) === candidates.length) {
      return void socket.destroy(Object.assign(new AggregateError(failures), { code: /** @type {any} */ (failures[0]).code }));
    }
    socket._handle.close();
    setHandle(socket, socket[kCreateHandle](false));
    tryNext();
  }

  function tryNext() {
    const candidate = candidates[failures.length];
    socket.autoSelectFamilyAttemptedAddresses?.push(`${candidate.address}:${port}`);
    const giveUp = () => {
      if (socket.connecting) socket.emit('connectionAttemptTimeout', candidate.address, port, candidate.family);
      onOutcome(addressError(UV_ETIMEDOUT, 'connect', candidate.address, port));
    };
    if (failures.length < candidates.length - 1) timer = require('timers').setTimeout(giveUp, attemptMs).unref();
    attempt(socket, options, candidate, port, onOutcome);
  }

  if (socket.connecting) tryNext();
}

/** @param {Candidate[]} found @returns {Candidate[]} Each address once, with the families taking turns. */
function alternateFamilies(found) {
  const unique = [...new Map(found.map((candidate) => [candidate.address, candidate])).values()];
  const first = unique.filter(({ family }) => family === unique[0].family);
  const second = unique.filter(({ family }) => family !== unique[0].family);
  return unique.flatMap((_, i) => [first[i], second[i]]).filter(Boolean);
}

/** @param {any} socket @param {any} options @param {string} host @param {boolean} all @param {(found: Candidate[]) => void} next */
function lookUp(socket, options, host, all, next) {
  if (options.lookup != null) validateFunction(options.lookup, 'options.lookup');
  const dns = require('dns');
  const family = familyOf(options);
  const hints = options.hints || (family === 4 || family === 6 ? 0 : dns.ADDRCONFIG);
  const handle = socket._handle;
  const fail = (/** @type {Error} */ error) => nextTick(() => socket.destroy(error));
  socket._host = host;

  /** @param {Error | null} error @param {any} result @param {number} [resultFamily] */
  function onFound(error, result, resultFamily) {
    /** @type {any[]} */
    const found = all && !error && Array.isArray(result) ? result : [{ address: result, family: resultFamily }];
    for (const each of found) socket.emit('lookup', error, each.address, each.family, host);
    if (!socket.connecting || socket._handle !== handle) return;
    if (error) return fail(error);
    const isAddress = (/** @type {any} */ each) => typeof each?.address === 'string' && isIP(each.address) !== 0;
    const usable = found.filter((each) => isAddress(each) && (each.family === 4 || each.family === 6));
    socket._unrefTimer();
    if (usable.length > 0) return next(alternateFamilies(usable));
    if (!isAddress(found[0])) return fail(invalidAddress(found[0]?.address));
    const message = `Invalid address family: ${found[0].family} ${options.host}:${options.port}`;
    fail(
      Object.assign(netError('ERR_INVALID_ADDRESS_FAMILY', message, RangeError), { host: options.host, port: options.port }),
    );
  }
  (options.lookup ?? dns.lookup)(host, all ? { family, hints, all } : { family, hints }, onFound);
}

/** @param {any} socket @param {any} options */
function connectToHost(socket, options) {
  const { localAddress, localPort } = options;
  const family = familyOf(options);
  const host = options.host || 'localhost';
  validateString(host, 'options.host');
  if (host.includes('\0')) throw errors().invalidArgValue('options.host', host, 'must be a string without null bytes');
  if (localAddress && !isIP(localAddress)) throw invalidAddress(localAddress);
  if (localPort) validateNumber(localPort, 'options.localPort');
  if (options.port !== undefined && typeof options.port !== 'number' && typeof options.port !== 'string') {
    throw errors().invalidArgType('options.port', 'number|string', options.port);
  }
  const port = validatePort(options.port ?? 0);
  const autoSelect = options.autoSelectFamily ?? defaults.autoSelectFamily;
  validateBoolean(autoSelect, 'options.autoSelectFamily');
  const attemptMs = validateAttemptTimeout(
    options.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout,
    'options.autoSelectFamilyAttemptTimeout',
  );

  const next = (/** @type {Candidate[]} */ found) => tryInTurn(socket, options, found, port, attemptMs);
  const literalFamily = isIP(host);
  if (literalFamily) nextTick(next, [{ address: host, family: literalFamily }]);
  else lookUp(socket, options, host, autoSelect && family !== 4 && family !== 6 && !localAddress, next);
}

/** @param {any} socket @param {any} options @param {(() => void) | null} callback */
function connectSocket(socket, options, callback) {
  clientSockets()?.publish({ socket });
  if (callback) socket.once('connect', callback);
  if (options.port === undefined && options.path == null) throw errors().missingArgs(['options', 'port', 'path']);
  const { path } = options;
  if (path) validateString(path, 'options.path');
  if (socket.destroyed) {
    socket._handle = null;
    socket._undestroy();
  }
  if (!socket._handle) setHandle(socket, socket[kCreateHandle](Boolean(path)));
  socket._unrefTimer();
  socket.connecting = true;
  if (path) connectToPath(socket, path);
  else connectToHost(socket, options);
}

module.exports = { connectSocket, defaults, validateAttemptTimeout };
