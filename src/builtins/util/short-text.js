// What the formatter would make of plain data that fits on one line. Most of what programs print is that, and the formatter
// takes longer to load than the rest of a short program takes to run. Each function gives undefined for anything else.
'use strict';
const { getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;

// Within these, the formatter neither wraps, abbreviates nor lays out in columns.
const [LONGEST_LINE, MOST_ELEMENTS, MOST_PROPERTIES, MOST_LEVELS] = [64, 6, 10, 3];
const kCustom = Symbol.for('nodejs.util.inspect.custom');

/** @param {any} value @param {number} level @returns {string | undefined} */
function shortInspect(value, level = 0) {
  if (typeof value === 'string')
    return value.length <= LONGEST_LINE && /^[ -&(-[\]-~]*$/.test(value) ? `'${value}'` : undefined;
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : `${value}`;
  if (typeof value === 'boolean' || value === null || value === undefined) return `${value}`;
  return typeof value === 'object' && level < MOST_LEVELS ? shortObject(value, level) : undefined;
}

/** @param {any} value */
function isPlain(value) {
  if (binding('heap').proxyTarget(value) !== undefined) return false;
  try {
    const prototype = getPrototypeOf(value);
    if (Array.isArray(value)) return prototype === Array.prototype && value.length <= MOST_ELEMENTS && !(kCustom in value);
    return (
      prototype === Object.prototype &&
      !(kCustom in value) &&
      !(Symbol.toStringTag in value) &&
      Object.prototype.toString.call(value) === '[object Object]'
    );
  } catch {
    // A revoked proxy.
    return false;
  }
}

/** @param {any} value @param {number} level */
function shortObject(value, level) {
  if (!isPlain(value)) return undefined;
  const isArray = Array.isArray(value);
  const keys = ownKeys(value);
  if (isArray ? keys.pop() !== 'length' || keys.length !== value.length : keys.length > MOST_PROPERTIES) return undefined;
  let text = '';
  for (const key of keys) {
    if (typeof key !== 'string' || !(isArray || /^(?!__proto__$|constructor$)[a-zA-Z_]\w*$/.test(key))) return undefined;
    const property = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(value, key));
    const shown = property.enumerable && property.writable !== undefined ? shortInspect(property.value, level + 1) : undefined;
    if (shown === undefined) return undefined;
    text += `${text === '' ? ' ' : ', '}${isArray ? '' : `${key}: `}${shown}`;
    if (text.length > LONGEST_LINE) return undefined;
  }
  return isArray ? `[${text}${text && ' '}]` : `{${text}${text && ' '}}`;
}

/** @param {unknown[]} args @param {boolean} onlyStrings Whether options might change how other values look. */
function shortFormat(args, onlyStrings) {
  const template = args.length > 1 && typeof args[0] === 'string' ? args[0] : '';
  let text = '';
  let next = template === '' ? 0 : 1;
  let from = 0;
  for (let at; (at = template.indexOf('%', from)) >= 0; from = at + 2) {
    const value = args[next++];
    const isNumber = typeof value === 'number' && !onlyStrings;
    if (template[at + 1] === 's' ? !isNumber && typeof value !== 'string' : template[at + 1] !== 'd' || !isNumber)
      return undefined;
    text += template.slice(from, at) + (isNumber ? shortInspect(value) : value);
  }
  for (text += template.slice(from); next < args.length; next++) {
    const value = args[next];
    const piece = typeof value === 'string' ? value : onlyStrings ? undefined : shortInspect(value);
    if (piece === undefined) return undefined;
    text = next === 0 ? piece : `${text} ${piece}`;
  }
  return text;
}

module.exports = { shortFormat, shortInspect };
