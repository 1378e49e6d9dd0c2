// The errors that builtins throw, with Node's codes and wording. A code that one module uses is worded there, with codedError.
'use strict';
const { defineProperty } = Object;

/** @typedef {Error & { code: string } & Record<string, any>} CodedError */

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require('util').inspect(value, options);

/** @this {CodedError} */
function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/** @param {object} error Whether codedError made it: its stack then starts with the code. */
const isCoded = (error) => Object.getOwnPropertyDescriptor(error, 'toString')?.value === toString;

/**
 * @param {new (message: string) => Error} Kind
 * @param {string} code
 * @param {string} message
 * @returns {CodedError}
 */
function codedError(Kind, code, message) {
  const error = /** @type {CodedError} */ (new Kind(message));
  defineProperty(error, 'toString', { value: toString, writable: true, configurable: true });
  error.code = code;
  return error;
}

// In the order of js_error_kind.
const KINDS = [Error, TypeError, RangeError, SyntaxError, URIError];

/** @param {number} kind @param {string | undefined} code @param {string} message */
function errorOfKind(kind, code, message) {
  if (code?.startsWith('ERR_')) return codedError(KINDS[kind], code, message);
  return Object.assign(new KINDS[kind](message), code && { code });
}

/** @param {any} value What follows "Received" in an error about a type. */
function describeType(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const type = value.constructor;
    return type && 'name' in Object(type) ? `an instance of ${type.name}` : inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const shown = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${shown.includes("'") ? JSON.stringify(shown) : `'${shown}'`})`;
}

/** @param {string[]} items @returns {string} "a", "a or b", "a, b, or c". */
function listOf(items, conjunction = 'or') {
  if (items.length < 3) return items.join(` ${conjunction} `);
  return `${items.slice(0, -1).join(', ')}, ${conjunction} ${items.at(-1)}`;
}

/** @param {string[]} expected */
function describeExpected(expected) {
  const isType = (/** @type {string} */ name) => /^(string|number|boolean|bigint|symbol|[fF]unction|[oO]bject)$/.test(name);
  const types = expected.filter(isType).map((name) => name.toLowerCase());
  const classes = expected.filter((name) => !isType(name) && /^[A-Z][a-zA-Z0-9]*$/.test(name));
  const others = expected.filter((name) => !isType(name) && !classes.includes(name));
  if (classes.length > 0 && types.includes('object')) {
    types.splice(types.indexOf('object'), 1);
    classes.push('Object');
  }
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one ' : ''}of type ${listOf(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${listOf(classes)}`);
  if (others.length > 1) parts.push(`one of ${listOf(others)}`);
  if (others.length === 1) parts.push(/[A-Z]/.test(others[0]) ? `an ${others[0]}` : others[0]);
  return parts.join(' or ');
}

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string | string[]} expected Types and classes, as a list or with bars between them.
 * @param {unknown} actual
 */
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const wanted = describeExpected(typeof expected === 'string' ? expected.split('|') : expected);
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `The ${subject} must be ${wanted}. Received ${describeType(actual)}`);
}

/** @param {string} name @param {unknown} value @param {new (message: string) => Error} Kind */
function invalidArgValue(name, value, reason = 'is invalid', Kind = TypeError) {
  const text = inspect(value);
  const shown = text.length > 128 ? `${text.slice(0, 128)}...` : text;
  return codedError(Kind, 'ERR_INVALID_ARG_VALUE', `The ${roleOf(name)} '${name}' ${reason}. Received ${shown}`);
}

/** @param {string} name @param {string} range @param {any} value */
function outOfRange(name, range, value) {
  const isLarge = (typeof value === 'bigint' || Number.isInteger(value)) && (value > 2 ** 32 || value < -(2 ** 32));
  const shown = isLarge
    ? String(value).replace(/\B(?=(\d{3})+$)/g, '_') + (typeof value === 'bigint' ? 'n' : '')
    : inspect(value);
  return codedError(
    RangeError,
    'ERR_OUT_OF_RANGE',
    `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`,
  );
}

/** @param {(string | string[])[]} names An inner list holds alternatives. */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${[name].flat().join('" or "')}"`);
  return codedError(
    TypeError,
    'ERR_MISSING_ARGS',
    `The ${listOf(quoted, 'and')} argument${names.length > 1 ? 's' : ''} must be specified`,
  );
}

/** @param {string} expected @param {string} name @param {unknown} value */
function invalidReturnValue(expected, name, value) {
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${describeType(value)}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @param {string} type */
const invalidThis = (type) => codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);

/** @param {string} reason @param {new (message: string) => Error} Kind */
const invalidState = (reason, Kind = Error) => codedError(Kind, 'ERR_INVALID_STATE', `Invalid state: ${reason}`);

const illegalConstructor = () => codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');

/** @param {unknown} encoding */
function unknownEncoding(encoding) {
  return codedError(
    TypeError,
    'ERR_UNKNOWN_ENCODING',
    `Unknown encoding: ${typeof encoding === 'string' ? encoding : inspect(encoding)}`,
  );
}

/** @param {string} what Listed in docs/compatibility.md. */
const notImplemented = (what) => codedError(Error, 'ERR_NOT_IMPLEMENTED', `${what} is not implemented in gyre`);

class AbortError extends Error {
  /** @param {string} [message] @param {ErrorOptions} [options] */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/** @type {Map<number, [name: string, message: string]> | undefined} */
let systemErrors;

/** @returns The name and message of each negative error number. */
function systemErrorMap() {
  /** @type {() => [number, string, string][]} */
  const all = binding('errors').all;
  return (systemErrors ??= new Map(all().map(([errno, name, message]) => [errno, [name, message]])));
}

/** @param {number} errno @returns {[name: string, message: string]} */
function describeErrno(errno) {
  return systemErrorMap().get(errno) ?? [`Unknown system error ${errno}`, `Unknown system error ${errno}`];
}

/**
 * As a file operation words it: "ENOENT: no such file or directory, open 'a'".
 * @param {number} errno @param {string} syscall @param {string} [path] @param {string} [dest]
 * @returns {CodedError}
 */
function errnoError(errno, syscall, path, dest) {
  const [code, text] = describeErrno(errno);
  const where = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  const error = /** @type {CodedError} */ (new Error(`${code}: ${text}, ${syscall}${where}`));
  error.errno = errno;
  error.code = code;
  error.syscall = syscall;
  if (path !== undefined) error.path = path;
  if (dest !== undefined) error.dest = dest;
  return error;
}

/**
 * As sockets and processes word it: "connect ECONNREFUSED 127.0.0.1:80".
 * @param {number} errno @param {string} syscall @param {string} [detail]
 * @returns {CodedError}
 */
function syscallError(errno, syscall, detail) {
  const [code] = describeErrno(errno);
  return Object.assign(new Error(`${syscall} ${code}${detail ? ` ${detail}` : ''}`), { errno, code, syscall });
}

/**
 * What ARG_PATH accepts.
 * @param {any} value
 * @returns {string | Uint8Array}
 */
function toPath(value, name = 'path') {
  const isUrl = Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);
  const path = isUrl ? require('url').fileURLToPath(value) : value;
  if (typeof path !== 'string' && !(path instanceof Uint8Array)) throw invalidArgType(name, 'string|Buffer|URL', path);
  if (typeof path === 'string' ? path.includes('\0') : path.includes(0)) {
    throw invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  }
  return path;
}

module.exports = {
  AbortError,
  codedError,
  describeErrno,
  describeType,
  errnoError,
  errorOfKind,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidReturnValue,
  invalidState,
  invalidThis,
  isCoded,
  listOf,
  missingArgs,
  notImplemented,
  outOfRange,
  syscallError,
  systemErrorMap,
  toPath,
  unknownEncoding,
};
