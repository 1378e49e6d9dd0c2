// Glob patterns: *, ?, **, [classes], {a,b}, {1..9} and the groups ?(), *(), +(), @() and !(). A backslash is a separator.
'use strict';

const MOST_ALTERNATIVES = 100_000;
const LONGEST_PATTERN = 65_536;
const MOST_GROUPS = 256;
const GLOBSTAR = Symbol('**');

/** @typedef {string | RegExp | typeof GLOBSTAR} Segment A name, a test of one name, or any number of folders. */

/** @type {Record<string, string>} */
const NAMED_CLASSES = {
  alnum: '\\p{L}\\p{Nl}\\p{Nd}',
  alpha: '\\p{L}\\p{Nl}',
  ascii: '\\0-\\x7f',
  blank: '\\p{Zs}\\t',
  cntrl: '\\p{Cc}',
  digit: '\\p{Nd}',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
  lower: '\\p{Ll}',
  print: '\\P{C}',
  punct: '\\p{P}',
  space: '\\s',
  upper: '\\p{Lu}',
  word: '\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}',
  xdigit: 'A-Fa-f0-9',
};

/**
 * @param {string} text
 * @param {number} open Where the opening bracket is.
 * @param {string} marks The opening bracket, the separator and the closing bracket.
 * @returns {{ parts: string[], end: number } | undefined} Undefined if it is never closed.
 */
function splitGroup(text, open, marks) {
  const parts = [];
  for (let at = open, start = open + 1, depth = 0; at < text.length; at++) {
    if (text[at] === marks[0]) depth++;
    if (depth === 1 && (text[at] === marks[1] || text[at] === marks[2])) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
    if (text[at] === marks[2] && --depth === 0) return { parts, end: at + 1 };
  }
  return undefined;
}

/** @param {string} text Such as "01..10" or "a..z..2". */
function expandRange(text) {
  const [, first, last, stride = '1'] =
    /^(-?\d+)\.\.(-?\d+)(?:\.\.-?(\d+))?$/.exec(text) ?? /^([a-z])\.\.([a-z])(?:\.\.-?(\d+))?$/i.exec(text) ?? [];
  if (first === undefined) return undefined;
  const isLetters = first > '9';
  const [from, to] = [first, last].map((end) => (isLetters ? end.charCodeAt(0) : Number(end)));
  const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  const step = (Number(stride) || 1) * (to < from ? -1 : 1);
  return Array.from({ length: Math.min(Math.floor((to - from) / step), MOST_ALTERNATIVES) + 1 }, (_, i) =>
    isLetters ? String.fromCharCode(from + i * step) : String(from + i * step).padStart(width, '0'),
  );
}

/** @param {string} pattern @param {string[]} results */
function expandBraces(pattern, results = []) {
  for (let open = pattern.indexOf('{'); open >= 0; open = pattern.indexOf('{', open + 1)) {
    const group = splitGroup(pattern, open, '{,}');
    const choices = group && (group.parts.length > 1 ? group.parts : expandRange(group.parts[0]));
    if (!choices) continue;
    for (const choice of choices) expandBraces(pattern.slice(0, open) + choice + pattern.slice(group.end), results);
    return results;
  }
  if (results.push(pattern) <= MOST_ALTERNATIVES) return results;
  throw require('../../runtime/errors.js').invalidArgValue('pattern', pattern, 'has too many alternatives');
}

/** @param {string} char */
const literal = (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`;

/** @param {string} body What stands between the brackets of a class. */
function classSource(body) {
  return body.replace(/\[:(\w+):\]|(.)-(.)|./gsu, (char, name, from, to) => {
    if (name) return Object.hasOwn(NAMED_CLASSES, name) ? NAMED_CLASSES[name] : '';
    if (from === undefined) return literal(char);
    return from <= to ? `${literal(from)}-${literal(to)}` : '';
  });
}

/**
 * @param {string} text
 * @param {string} following What must match after it, which a negated group looks ahead to.
 * @returns {string} A regular expression.
 */
function sourceOf(text, following = '') {
  let source = '';
  for (let rest = text; rest;) {
    const group = /^[?*+@!]\(/.test(rest) && splitGroup(rest, 1, '(|)');
    if (group) {
      const tail = sourceOf(rest.slice(group.end), following);
      const choices = `(?:${group.parts.map((part) => sourceOf(part, tail + following)).join('|')})`;
      if (rest[0] === '!') return `${source}(?!${choices}${tail}${following}$).*?${tail}`;
      return source + choices + rest[0].replace('@', '') + tail;
    }
    const [token, negation, body] = /^\[([!^]?)(\]?(?:\[:\w+:\]|[^\]])+|\])\]|^\*+(?!\()|^./su.exec(rest) ?? [rest];
    if (body) source += `[${negation && '^'}${classSource(body)}]`;
    else source += token[0] === '*' ? '.*?' : token === '?' ? '.' : literal(token);
    rest = rest.slice(token.length);
  }
  return source;
}

/** @param {string} text @returns {Segment} */
function compileSegment(text) {
  if (text === '**') return GLOBSTAR;
  if (!/[*?[]|[+@!]\(/.test(text)) return text;
  // A hidden name needs its dot spelt out.
  const spellsDot = /^(\.|\[\.\]|[?*+@]\((.*\|)?\.)/.test(text);
  return new RegExp(`^(?!${spellsDot ? '\\.\\.?$' : '\\.'}|$)${sourceOf(text)}$`, 'su');
}

/** @param {string} path @returns Its segments, with an empty one for a slash at either end, and no needless dots. */
function splitPath(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of path.split(/\/+/)) {
    if (name === '..' && !['', '.', '..', '**'].includes(names.at(-1) ?? '')) names.pop();
    else if (name !== '.' || names.length === 0) names.push(name);
  }
  return names.length > 0 ? names : ['.'];
}

/** @param {string} pattern @returns {Segment[][]} The segments of each alternative. */
function compileGlob(pattern) {
  if (pattern.length > LONGEST_PATTERN || pattern.split(/[{(]/).length > MOST_GROUPS + 1) {
    throw require('../../runtime/errors.js').invalidArgValue('pattern', pattern, 'is too long, or has too many groups');
  }
  return [...new Set(expandBraces(pattern.replaceAll('\\', '/')))].map((text) => splitPath(text).map(compileSegment));
}

/** @param {Segment} segment @param {string} name */
function matchesName(segment, name) {
  if (segment === GLOBSTAR) return name[0] !== '.';
  return typeof segment === 'string' ? segment === name : segment.test(name);
}

/** @param {Segment[]} segments @param {string[]} names */
function matchesAll(segments, names) {
  // Every place in the pattern that the names so far can lead to. A Set visits what is added while it is walked.
  let places = new Set([0]);
  for (const [index, name] of names.entries()) {
    const next = new Set();
    for (const at of places) {
      if (at === segments.length) {
        if (name === '' && index === names.length - 1) return true;
        continue;
      }
      if (segments[at] === GLOBSTAR) places.add(at + 1);
      if (!matchesName(segments[at], name)) continue;
      next.add(at + 1);
      if (segments[at] === GLOBSTAR) next.add(at);
    }
    places = next;
  }
  return places.has(segments.length);
}

/** @param {string} pattern @returns {(path: string) => boolean} */
function globMatcher(pattern) {
  const alternatives = compileGlob(pattern);
  return (path) => {
    const names = splitPath(path);
    return alternatives.some((segments) => matchesAll(segments, names));
  };
}

module.exports = { GLOBSTAR, compileGlob, globMatcher, matchesName };
