// Turns what a terminal sends into 'keypress' events.
'use strict';
const { StringDecoder } = require('string_decoder');

const ESCAPE = '\x1b';
const ESCAPE_TIMEOUT_MS = 500;
const UNFINISHED = /^\x1b\x1b?(O\d?|\[\[?\d{0,3}(;\d?)?)?$/;

/** @type {Map<string, { name: string, ctrl?: true, shift?: true }>} By the sequence without its escape and modifier. */
const KEYS = new Map();

/** @param {string} rows Each a name and its codes. @param {object} [modifier] */
function addKeys(rows, modifier) {
  for (const [name, ...codes] of rows.split(', ').map((row) => row.split(' '))) {
    for (const code of codes) KEYS.set(code, { name, ...modifier });
  }
}
addKeys('f1 [P OP [11~ [[A, f2 [Q OQ [12~ [[B, f3 [R OR [13~ [[C, f4 [S OS [14~ [[D, f5 [15~ [[E, f6 [17~, f7 [18~, f8 [19~');
addKeys('f9 [20~, f10 [21~, f11 [23~, f12 [24~, paste-start [200~, paste-end [201~');
addKeys('up [A OA, down [B OB, right [C OC, left [D OD, clear [E OE, end [F OF [4~ [8~, home [H OH [1~ [7~');
addKeys('insert [2~, delete [3~, pageup [5~ [[5~, pagedown [6~ [[6~');
addKeys('up [a, down [b, right [c, left [d, clear [e, tab [Z', { shift: true });
addKeys('insert [2$, delete [3$, pageup [5$, pagedown [6$, home [7$, end [8$', { shift: true });
addKeys('up Oa, down Ob, right Oc, left Od, clear Oe', { ctrl: true });
addKeys('insert [2^, delete [3^, pageup [5^, pagedown [6^, home [7^, end [8^', { ctrl: true });

/** @type {Record<string, string>} */
const CHARACTER_NAMES = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
  ' ': 'space',
};

/** @param {string} body A function key's sequence, after the escape. */
function describeFunctionKey(body) {
  const [, lead, number = '', modifier = '1', last] = /^(\[\[?)(\d\d?)(?:;(\d))?([~^$])$/.exec(body) ??
    /^(\[\[?|O)()(?:(?:\d;)?(\d))?([A-Za-z])$/.exec(body) ?? ['', '', '', '1', body];
  const code = lead + number + last;
  const bits = Number(modifier) - 1;
  return {
    name: 'undefined',
    ctrl: Boolean(bits & 4),
    meta: Boolean(bits & 10),
    shift: Boolean(bits & 1),
    code,
    ...KEYS.get(code),
  };
}

/** @param {string} character Empty after a lone escape. @param {boolean} meta */
function describeCharacter(character, meta) {
  if (character === '') return { name: 'escape', meta };
  if (Object.hasOwn(CHARACTER_NAMES, character)) return { name: CHARACTER_NAMES[character], meta };
  if (!meta && character <= '\x1a') return { name: String.fromCharCode(character.charCodeAt(0) + 96), ctrl: true };
  return /^[\dA-Za-z]$/.test(character) ? { name: character.toLowerCase(), shift: /[A-Z]/.test(character), meta } : { meta };
}

/** @param {any} stream @param {string} sequence One whole key. */
function emitKey(stream, sequence) {
  const body = sequence.replace(/^\x1b(\x1b(?!$))?/, '');
  const isEscaped = body !== sequence;
  const details = isEscaped && /^[O[]/.test(body) ? describeFunctionKey(body) : describeCharacter(body, isEscaped);
  const key = { sequence, name: undefined, ctrl: false, meta: false, shift: false };
  stream.emit('keypress', isEscaped ? undefined : sequence, Object.assign(key, details));
}

const decoded = new WeakSet();

/** @param {any} stream @param {any} reader The Interface that reads it, which learns what was pasted rather than typed. */
function emitKeypressEvents(stream, reader = {}) {
  if (decoded.has(stream)) return;
  decoded.add(stream);
  const { clearTimeout, setTimeout } = require('timers');
  const decoder = new StringDecoder('utf8');
  let pending = '';
  /** @type {unknown} */
  let timer;

  function flush() {
    const sequence = pending;
    pending = '';
    emitKey(stream, sequence);
  }

  /** @param {unknown} chunk */
  function onData(chunk) {
    if (stream.listenerCount('keypress') === 0)
      return void stream.removeListener('data', onData).on('newListener', onNewListener);
    const characters = [...decoder.write(chunk)];
    if (characters.length === 0) return undefined;
    clearTimeout(timer);
    reader._sawKeyPress = characters.length === 1;
    characters.forEach((character, at) => {
      reader.isCompletionEnabled = at === characters.length - 1;
      pending += character;
      if (!UNFINISHED.test(pending)) flush();
    });
    // Only time tells the escape key from the start of a sequence.
    if (pending.endsWith(ESCAPE)) timer = setTimeout(flush, reader.escapeCodeTimeout ?? ESCAPE_TIMEOUT_MS);
    return undefined;
  }

  /** @param {unknown} name */
  function onNewListener(name) {
    if (name === 'keypress') stream.on('data', onData).removeListener('newListener', onNewListener);
  }

  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onNewListener);
}

module.exports = { emitKeypressEvents };
