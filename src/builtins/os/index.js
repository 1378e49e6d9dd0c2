'use strict';
const native = binding('os');
const { slots } = native;

const constants = {
  __proto__: null,
  UV_UDP_REUSEADDR: 4,
  dlopen: { __proto__: null, ...binding('os_dlopen').constants },
  errno: { __proto__: null, ...binding('os_errno').constants },
  signals: Object.freeze({ __proto__: null, ...binding('os_signals').constants }),
  priority: {
    __proto__: null,
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  },
};

/** @param {any} result A binding's value, or a negative errno. @param {string} syscall */
function checked(result, syscall) {
  if (typeof result !== 'number' || result >= 0) return result;
  const [code, message] = require('../../runtime/errors.js').describeErrno(result);
  const info = { errno: result, code, message, syscall };
  throw require('./system-error.js').systemError('ERR_SYSTEM_ERROR', 'A system error occurred', info);
}

/** @param {{ encoding?: string } | null} [options] */
function userInfo(options) {
  const { Buffer } = require('buffer');
  const encoding = options?.encoding;
  const [uid, gid, ...texts] = checked(native.currentUser(), 'uv_os_get_passwd');
  const [username, homedir, shell] = texts.map((/** @type {string} */ text) => {
    const bytes = Buffer.from(text, 'latin1');
    return encoding === 'buffer' ? bytes : bytes.toString(Buffer.isEncoding(encoding) ? encoding : 'utf8');
  });
  return { __proto__: null, uid, gid, username, homedir, shell };
}

function networkInterfaces() {
  /** @type {Record<string, object[]>} */
  const interfaces = {};
  for (const [name, address] of checked(native.interfaceAddresses(), 'uv_interface_addresses')) {
    if (!Object.hasOwn(interfaces, name)) interfaces[name] = [];
    interfaces[name].push(address);
  }
  return interfaces;
}

function tmpdir() {
  const { env } = require('process');
  const folder = env.TMPDIR || env.TMP || env.TEMP || '/tmp';
  return folder.length > 1 && folder.endsWith('/') ? folder.slice(0, -1) : folder;
}

/** @returns {number[]} The load averages over 1, 5 and 15 minutes. */
function loadavg() {
  native.fillLoadAverage();
  return [slots[0], slots[1], slots[2]];
}

function getPriority(pid = 0) {
  checked(native.getPriority(pid), 'uv_os_getpriority');
  return slots[0];
}

/** @param {number} pid @param {number} [priority] Given one argument, it is this process's priority. */
function setPriority(pid, priority) {
  checked(priority === undefined ? native.setPriority(0, pid) : native.setPriority(pid, priority), 'uv_os_setpriority');
}

// Each of these also stands for its value in a template or a sum.
const facts = {
  arch: () => require('process').arch,
  availableParallelism: () => native.availableParallelism(),
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] ? 'LE' : 'BE'),
  freemem: () => native.freemem(),
  homedir: () => require('process').env.HOME ?? userInfo().homedir,
  hostname: () => native.hostname(),
  machine: () => native.systemNames()[3],
  platform: () => require('process').platform,
  release: () => native.systemNames()[1],
  tmpdir,
  totalmem: () => native.totalmem(),
  type: () => native.systemNames()[0],
  uptime: () => native.uptime(),
  version: () => native.systemNames()[2],
};
for (const fact of Object.values(facts)) Object.assign(fact, { [Symbol.toPrimitive]: () => fact() });

const os = { ...facts, cpus: () => native.cpus(), getPriority, loadavg, networkInterfaces, setPriority, userInfo };

module.exports = Object.defineProperties(os, {
  constants: { value: constants, enumerable: true },
  EOL: { value: '\n', enumerable: true, configurable: true },
  devNull: { value: '/dev/null', enumerable: true, configurable: true },
});
