// process.env. Reads come from a copy; writes also reach the real environment, for libraries and the thread pool to see.
'use strict';
const { settings } = require('../../runtime/settings.js');
const native = binding('process');

/** @param {string} message */
function refuseDescriptor(message) {
  return require('../../runtime/errors.js').codedError(
    TypeError,
    'ERR_INVALID_OBJECT_DEFINE_PROPERTY',
    `'process.env' ${message}`,
  );
}

/**
 * @param {Record<string, string>} variables
 * @param {(name: string, value: string | undefined) => boolean} publish False if the name is not allowed.
 */
function createEnv(variables, publish) {
  /** @param {string | symbol} key @param {unknown} given */
  function assign(key, given) {
    const [name, value] = [`${/** @type {string} */ (key)}`, `${given}`].map((text) => text.split('\0', 1)[0]);
    if (publish(name, value))
      Object.defineProperty(variables, name, { value, writable: true, enumerable: true, configurable: true });
    return true;
  }

  /** @type {ProxyHandler<Record<string, string>>} */
  const traps = {
    set: (_, key, value) => assign(key, value),
    defineProperty(_, key, descriptor) {
      if (descriptor.get || descriptor.set) throw refuseDescriptor('does not accept an accessor(getter/setter) descriptor');
      if (!descriptor.configurable || !descriptor.writable || !descriptor.enumerable) {
        throw refuseDescriptor('only accepts a configurable, writable, and enumerable data descriptor');
      }
      return assign(key, descriptor.value);
    },
    deleteProperty(_, key) {
      if (typeof key === 'string') publish(key, undefined);
      return Reflect.deleteProperty(variables, key);
    },
    preventExtensions: () => false,
  };
  return { env: new Proxy(variables, traps), variables, traps };
}

function realEnv() {
  /** @type {string[]} */
  const entries = native.environment();
  const pairs = entries
    .filter((entry) => entry.indexOf('=') > 0)
    .map((entry) => [entry.slice(0, entry.indexOf('=')), entry.slice(entry.indexOf('=') + 1)]);
  return createEnv(Object.fromEntries(pairs), native.setVariable);
}

/** @type {ReturnType<typeof createEnv> | undefined} */
let own;

/** A worker has the variables that its parent gave it, and its writes go no further. */
const threadEnv = () => (own ??= settings.env ? createEnv(settings.env, (name) => name !== '') : realEnv());

/** @param {unknown} value It is a proxy, but may be cloned as any object is. */
const isEnv = (value) => own !== undefined && value === own.env;

module.exports = { isEnv, threadEnv };
