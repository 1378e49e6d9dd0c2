// Console, which writes to streams that a program chooses.
'use strict';
const { codedError } = require('../../runtime/errors.js');
const { validateInteger, validateObject, validateOneOf } = require('../../runtime/validate.js');

/** @param {any} options @returns {Record<string, unknown>} */
function settingsOf({ stdout, stderr = stdout, ignoreErrors = true, colorMode, inspectOptions, groupIndentation = 2 }) {
  for (const [name, stream] of Object.entries({ stdout, stderr })) {
    if (typeof stream?.write === 'function') continue;
    throw codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', `Console expects a writable stream instance for ${name}`);
  }
  if (colorMode !== undefined) validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  if (inspectOptions !== undefined) validateObject(inspectOptions, 'options.inspectOptions');
  /** @param {object} stream */
  const inspectOptionsFor = (stream) => (inspectOptions instanceof Map ? inspectOptions.get(stream) : inspectOptions);
  if (colorMode !== undefined && [stdout, stderr].some((stream) => inspectOptionsFor(stream)?.colors !== undefined)) {
    const message = 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return {
    streams: [undefined, stdout, stderr],
    ignoreErrors: Boolean(ignoreErrors),
    colorMode: colorMode ?? 'auto',
    inspectOptionsFor,
    groupWidth: groupIndentation,
  };
}

/**
 * @param {(console: object, settings: object) => Record<string, Function>} setUp
 * @param {symbol} kIsConsole
 */
function defineConsole(setUp, kIsConsole) {
  /** @type {WeakMap<object, Record<string, Function>>} */
  const methodsByConsole = new WeakMap();
  const globalMethods = setUp({}, {});

  /** @this {any} @param {any} options Or the stream for output. @param {any[]} rest @returns {any} */
  function Console(options, ...rest) {
    if (!new.target && !Object.prototype.isPrototypeOf.call(Console.prototype, this)) {
      return Reflect.construct(Console, [options, ...rest]);
    }
    const isPositional = !options || typeof options.write === 'function';
    const settings = settingsOf(isPositional ? { stdout: options, stderr: rest[0], ignoreErrors: rest[1] } : options);
    methodsByConsole.set(this, setUp(this, settings));
    // A subclass's own methods are the ones that get bound.
    for (const name in globalMethods) this[name] = Object.defineProperty(this[name].bind(this), 'name', { value: name });
    return this;
  }

  for (const name in globalMethods) {
    Console.prototype[name] = {
      /** @param {unknown[]} args */
      [name](...args) {
        (methodsByConsole.get(this) ?? globalMethods)[name](...args);
      },
    }[name];
  }
  return Object.defineProperty(Console, Symbol.hasInstance, {
    value: (/** @type {any} */ value) => Boolean(value?.[kIsConsole]),
  });
}

module.exports = { defineConsole };
