// util.parseArgs: splits arguments into tokens, and then gathers the tokens' values.
'use strict';
const { codedError, invalidArgType, invalidArgValue } = require('../../runtime/errors.js');
const { validateArray, validateBoolean, validateObject, validateString } = require('../../runtime/validate.js');

/** @typedef {{ type: string, short?: string, multiple?: boolean, default?: any }} Option */
/** @typedef {Record<string, any>} Token */

/** @param {string} code @param {string} message */
const fault = (code, message) => codedError(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** A polluted prototype must not change a setting. @param {object} object @returns {any} */
const ownOf = (object) => ({ __proto__: null, ...object });

/** @param {[string, any]} entry @returns {[string, Option]} */
function checkOption([name, given]) {
  const at = `options.${name}`;
  validateObject(given, at);
  const option = ownOf(given);
  if (option.type !== 'string' && option.type !== 'boolean')
    throw invalidArgType(`${at}.type`, ["('string|boolean')"], option.type);
  if ('short' in option) validateString(option.short, `${at}.short`);
  if ('short' in option && option.short.length !== 1)
    throw invalidArgValue(`${at}.short`, option.short, 'must be a single character');
  if ('multiple' in option) validateBoolean(option.multiple, `${at}.multiple`);
  if (option.default !== undefined) {
    const validate = option.type === 'string' ? validateString : validateBoolean;
    if (option.multiple) validateArray(option.default, `${at}.default`);
    if (option.multiple)
      option.default.forEach((/** @type {unknown} */ value, /** @type {number} */ i) => validate(value, `${at}.default[${i}]`));
    else validate(option.default, `${at}.default`);
  }
  return [name, option];
}

/** @param {any[]} args @param {Map<string, Option>} options @returns {Generator<Token>} */
function* tokensOf(args, options) {
  let index = 0;
  /** @param {string} name */
  const takesValue = (name) => options.get(name)?.type === 'string';
  /** @param {string} name @param {string} rawName @param {string} [inline] */
  function option(name, rawName, inline) {
    const token = { kind: 'option', name, rawName, index, value: inline, inlineValue: inline === undefined ? undefined : true };
    return inline === undefined && takesValue(name) && args[index + 1] != null
      ? { ...token, value: args[++index], inlineValue: false }
      : token;
  }

  for (let isOptionsOver = false; index < args.length; index++) {
    const arg = args[index];
    if (isOptionsOver || arg.length < 2 || arg[0] !== '-') {
      yield { kind: 'positional', index, value: arg };
    } else if (arg === '--') {
      isOptionsOver = true;
      yield { kind: 'option-terminator', index };
    } else if (arg[1] === '-') {
      const equals = arg.indexOf('=', 3);
      const rawName = equals < 0 ? arg : arg.slice(0, equals);
      yield option(rawName.slice(2), rawName, equals < 0 ? undefined : arg.slice(equals + 1));
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = [...options].find(([, { short }]) => short === arg[at])?.[0] ?? arg[at];
        const inline = takesValue(name) && at + 1 < arg.length ? arg.slice(at + 1) : undefined;
        yield option(name, `-${arg[at]}`, inline);
        if (inline !== undefined) break;
      }
    }
  }
}

/** @param {Token} token @param {string} name @param {Option | undefined} option @param {boolean} allowPositionals */
function checkUse({ rawName, value, inlineValue }, name, option, allowPositionals) {
  if (!option) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw fault('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const names = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'string' && typeof value !== 'string')
    throw fault('INVALID_OPTION_VALUE', `Option '${names} <value>' argument missing`);
  if (option.type === 'boolean' && value != null)
    throw fault('INVALID_OPTION_VALUE', `Option '${names}' does not take an argument`);
  if (inlineValue || !/^-./s.test(value ?? '')) return;
  const example = rawName.startsWith('--') ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
  throw fault(
    'INVALID_OPTION_VALUE',
    `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${example}.`,
  );
}

function programArguments() {
  return require('process').argv.slice(require('../../runtime/settings.js').hasOption('--eval') ? 1 : 2);
}

/** @param {object} [config] */
function parseArgs(config = {}) {
  const given = ownOf(config);
  const args = given.args ?? programArguments();
  const strict = given.strict ?? true;
  const flags = {
    strict,
    allowPositionals: given.allowPositionals ?? !strict,
    tokens: given.tokens ?? false,
    allowNegative: given.allowNegative ?? false,
  };
  validateArray(args, 'args');
  for (const [name, value] of Object.entries(flags)) validateBoolean(value, name);
  validateObject(given.options ?? {}, 'options');
  const options = new Map(Object.entries(given.options ?? {}).map(checkOption));

  const tokens = [...tokensOf(args, options)];
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!flags.allowPositionals) throw fault('UNEXPECTED_POSITIONAL', message);
      positionals.push(token.value);
    }
    if (token.kind !== 'option') continue;
    const isNegated = flags.allowNegative && token.name.startsWith('no-') && token.value === undefined;
    const name = isNegated ? token.name.slice(3) : token.name;
    const option = options.get(token.name) ?? (options.get(name)?.type === 'boolean' ? options.get(name) : undefined);
    if (strict) checkUse(token, name, option, flags.allowPositionals);
    token.name = name;
    const value = token.value ?? !isNegated;
    if (name === '__proto__') continue;
    if (option?.multiple) (values[name] ??= []).push(value);
    else values[name] = value;
  }
  for (const [name, option] of options) {
    if (option.default !== undefined && name !== '__proto__') values[name] ??= option.default;
  }
  return flags.tokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
