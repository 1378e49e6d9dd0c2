// Nearly every package loads this, so all but the most used parts load on first use.
'use strict';
const { defineLazy, defineLazyParts } = require('../../runtime/lazy.js');
const { format, formatWithOptions, inspect, stripVTControlCharacters } = require('./inspect.js');

const errors = () => require('../../runtime/errors.js');

/** @param {Function} ctor @param {Function} superCtor */
function inherits(ctor, superCtor) {
  if (ctor == null) throw errors().invalidArgType('ctor', 'Function', ctor);
  if (superCtor == null) throw errors().invalidArgType('superCtor', 'Function', superCtor);
  if (superCtor.prototype === undefined) throw errors().invalidArgType('superCtor.prototype', 'Object', undefined);
  Object.defineProperty(ctor, 'super_', { value: superCtor, writable: true, configurable: true });
  Object.setPrototypeOf(ctor.prototype, superCtor.prototype);
}

/** @param {unknown} input */
const toUSVString = (input) => `${input}`.toWellFormed();

module.exports = { format, formatWithOptions, inherits, inspect, stripVTControlCharacters, toUSVString };

defineLazyParts(module.exports, 'builtins', {
  'util/callbacks': 'callbackify promisify',
  'util/debuglog': 'debug debuglog',
  'util/deprecate': 'deprecate isArray _extend',
  'util/deep-equal': 'isDeepStrictEqual isPartialDeepStrictEqual',
  'util/diff': 'diff',
  'util/mime': 'MIMEParams MIMEType',
  'util/parse-args': 'parseArgs',
  'util/style-text': 'styleText',
  'util/system':
    '_errnoException _exceptionWithHostPort convertProcessSignalToExitCode getCallSites getSystemErrorMap ' +
    'getSystemErrorMessage getSystemErrorName markPromiseAsHandled parseEnv',
  'encoding/index': 'TextDecoder TextEncoder',
  'web/abort': 'aborted',
});
for (const name of ['debounce', 'setTraceSigInt', 'throttle', 'transferableAbortController', 'transferableAbortSignal']) {
  Reflect.set(module.exports, name, () => {
    throw errors().notImplemented(`util.${name}`);
  });
}
defineLazy(module.exports, 'types', () => require('./types.js'));
