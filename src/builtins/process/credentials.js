// The user and groups that the process runs as.
'use strict';
const { codedError, describeErrno, invalidArgType } = require('../../runtime/errors.js');
const { validateArray, validateUint32 } = require('../../runtime/validate.js');
const native = binding('credentials');

/** @param {unknown} id @param {string} name */
function validateId(id, name) {
  if (typeof id === 'number') validateUint32(id, name);
  else if (typeof id !== 'string') throw invalidArgType(name, 'number|string', id);
}

/** @template T @param {T | undefined} found @param {'User' | 'Group'} kind @param {unknown} id @returns {T} */
function known(found, kind, id) {
  if (found === undefined) throw codedError(Error, 'ERR_UNKNOWN_CREDENTIAL', `${kind} identifier does not exist: ${id}`);
  return found;
}

/** @param {'User' | 'Group'} kind @param {string | number} id @param {string} name @returns {number} */
function numberOf(kind, id, name) {
  validateId(id, name);
  return typeof id === 'number' ? id : known(native[`find${kind}`](id), kind, id);
}

/** @param {number} errno @param {string} syscall */
function check(errno, syscall) {
  if (errno === 0) return;
  const [code, text] = describeErrno(errno);
  throw Object.assign(new Error(`${code}, ${text}`), { errno, code, syscall });
}

/** @type {Record<string, Function>} */
const credentials = {
  getgroups: () => [...new Set([...new Uint32Array(native.getGroups()), credentials.getegid()])],

  /** @param {(string | number)[]} groups */
  setgroups(groups) {
    validateArray(groups, 'groups');
    check(native.setGroups(Uint32Array.from(groups, (id, i) => numberOf('Group', id, `groups[${i}]`))), 'setgroups');
  },

  /** @param {string | number} user @param {string | number} extraGroup */
  initgroups(user, extraGroup) {
    validateId(user, 'user');
    const group = numberOf('Group', extraGroup, 'extraGroup');
    check(native.initGroups(typeof user === 'string' ? user : known(native.nameUser(user), 'User', user), group), 'initgroups');
  },
};

['uid', 'euid', 'gid', 'egid'].forEach((name, which) => {
  credentials[`get${name}`] = () => (native.readIds(), native.slots[which]);
  credentials[`set${name}`] = (/** @type {string | number} */ id) =>
    check(native.setId(which, numberOf(which < 2 ? 'User' : 'Group', id, 'id')), `set${name}`);
});

module.exports = credentials;
