// The methods of a UDP socket that read and set the kernel's options.
'use strict';
const { validateNumber, validateString } = require('../../runtime/validate.js');
const { errors, netError, syscallError } = require('../net/support.js');
const { kPort } = require('./port.js');
const native = binding('udp');
const { UDP_BROADCAST, UDP_MULTICAST_LOOPBACK, UDP_MULTICAST_TTL, UDP_TTL } = native.constants;

/** @param {any} socket @returns {object} */
const handleOf = (socket) => socket[kPort].openHandle();

/** @param {number} status @param {string} method */
function check(status, method) {
  if (status < 0) throw syscallError(status, method);
}

/** @param {object} socket @param {boolean} receiving @param {number} size 0 reads it. @returns {number} */
function bufferSize(socket, receiving, size) {
  if (size >>> 0 !== size) throw netError('ERR_SOCKET_BAD_BUFFER_SIZE', 'Buffer size must be a positive integer', TypeError);
  const errno = native.bufferSize(handleOf(socket), receiving, size);
  if (errno >= 0) return errno;
  const [code, message] = errors().describeErrno(errno);
  const info = { errno, code, message, syscall: `uv_${receiving ? 'recv' : 'send'}_buffer_size` };
  throw require('../os/system-error.js').systemError('ERR_SOCKET_BUFFER_SIZE', 'Could not get or set buffer size', info);
}

/** @type {Record<string, Function> & ThisType<any>} */
const methods = {
  /** @param {unknown} flag */
  setBroadcast(flag) {
    check(native.setOption(handleOf(this), UDP_BROADCAST, flag ? 1 : 0), 'setBroadcast');
  },

  /** @param {unknown} flag */
  setMulticastLoopback(flag) {
    check(native.setOption(handleOf(this), UDP_MULTICAST_LOOPBACK, flag ? 1 : 0), 'setMulticastLoopback');
    return flag;
  },

  /** @param {string} interfaceAddress */
  setMulticastInterface(interfaceAddress) {
    check(native.setMulticastInterface(handleOf(this), interfaceAddress), 'setMulticastInterface');
  },

  /** @param {number} size */
  setRecvBufferSize(size) {
    bufferSize(this, true, size);
  },

  /** @param {number} size */
  setSendBufferSize(size) {
    bufferSize(this, false, size);
  },

  getRecvBufferSize() {
    return bufferSize(this, true, 0);
  },

  getSendBufferSize() {
    return bufferSize(this, false, 0);
  },

  getSendQueueSize() {
    return native.queued(handleOf(this), true);
  },

  getSendQueueCount() {
    return native.queued(handleOf(this), false);
  },
};

for (const [method, option] of Object.entries({ setTTL: UDP_TTL, setMulticastTTL: UDP_MULTICAST_TTL })) {
  /** @param {number} ttl */
  methods[method] = function (ttl) {
    validateNumber(ttl, 'ttl');
    check(native.setOption(handleOf(this), option, ttl | 0), method);
    return ttl;
  };
}

for (const verb of ['add', 'drop']) {
  /** @param {string} multicastAddress @param {string} [multicastInterface] */
  methods[`${verb}Membership`] = function (multicastAddress, multicastInterface) {
    const handle = handleOf(this);
    if (!multicastAddress) throw errors().missingArgs('multicastAddress');
    check(native.setMembership(handle, verb === 'add', multicastAddress, multicastInterface, undefined), `${verb}Membership`);
  };
  /** @param {string} sourceAddress @param {string} groupAddress @param {string} [multicastInterface] */
  methods[`${verb}SourceSpecificMembership`] = function (sourceAddress, groupAddress, multicastInterface) {
    const handle = handleOf(this);
    validateString(groupAddress, 'groupAddress');
    validateString(sourceAddress, 'sourceAddress');
    check(
      native.setMembership(handle, verb === 'add', groupAddress, multicastInterface, sourceAddress),
      `${verb}SourceSpecificMembership`,
    );
  };
}

module.exports = methods;
