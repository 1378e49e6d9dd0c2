'use strict';
const { ErrorConstructor } = require('../../runtime/stacks.js');
const { defineInterface } = require('./interface.js');

// In the order of their codes, from 1: the constant without "_ERR", and the name without "Error" if there is one.
const LEGACY_CODES = (
  'INDEX_SIZE:IndexSize DOMSTRING_SIZE HIERARCHY_REQUEST:HierarchyRequest WRONG_DOCUMENT:WrongDocument ' +
  'INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound ' +
  'NOT_SUPPORTED:NotSupported INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax ' +
  'INVALID_MODIFICATION:InvalidModification NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess VALIDATION ' +
  'TYPE_MISMATCH:TypeMismatch SECURITY:Security NETWORK:Network ABORT:Abort URL_MISMATCH:URLMismatch ' +
  'QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone'
)
  .split(' ')
  .map((entry) => entry.split(':'));

class DOMException extends ErrorConstructor {
  #name;
  #message;

  /** @param {unknown} message @param {any} options Or the name. */
  constructor(message = '', options = 'Error') {
    const hasOptions = options !== null && typeof options === 'object';
    super(undefined, hasOptions ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${hasOptions ? (options.name ?? 'Error') : options}`;
  }

  get name() {
    return this.#name;
  }
  get message() {
    return this.#message;
  }
  get code() {
    const name = this.#name;
    return LEGACY_CODES.findIndex(([, stem]) => stem !== undefined && `${stem}Error` === name) + 1;
  }
}
defineInterface(DOMException, Object.fromEntries(LEGACY_CODES.map(([constant], at) => [`${constant}_ERR`, at + 1])));

module.exports = { DOMException };
