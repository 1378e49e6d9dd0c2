// Turns what was typed into a script. Every question about its syntax is put to the parser.
'use strict';
const { Script } = require('vm');

/** @param {string} code @returns {Error | undefined} */
function syntaxErrorOf(code) {
  try {
    return void new Script(code);
  } catch (error) {
    return error;
  }
}

/** @param {string} code */
const inAsyncFunction = (code) => `(async () => {${code}\n})`;
/** @param {string} code */
const isAsyncBody = (code) => !syntaxErrorOf(inAsyncFunction(code));

/** Whether more lines could make it valid. @param {string} code */
function isUnfinished(code) {
  if (!syntaxErrorOf(code) || isAsyncBody(code)) return false;
  /** @param {string} text */
  const endsEarly = (text) => syntaxErrorOf(`async () => {${text}`)?.message === 'Unexpected end of input';
  const closings = /\\\n?$/.test(code) ? ['', '`', '*/', '"', "'"] : ['', '`', '*/'];
  return !/^\s*\}/.test(code) && closings.some((closing) => endsEarly(code + closing));
}

/** A name is declared at the top of a body if declaring it again is an error. @param {string} code */
function declaredNames(code) {
  const words = new Set(code.match(/[\p{ID_Start}$_][\p{ID_Continue}$]*/gu));
  return [...words].filter((word) => isAsyncBody(`let ${word}`) && !isAsyncBody(`${code}\n;let ${word}`));
}

/** @param {string} code @returns {string} With `return` before its last statement, if that is an expression. */
function returningLast(code) {
  for (const { index, 0: gap } of code.matchAll(/^|;|[\n}](?=\s*[\w$'"])/g)) {
    const [head, tail] = [code.slice(0, index + gap.length), code.slice(index + gap.length).replace(/[;\s]+$/, '')];
    if (/^\s*(\{|(async\s+)?function\b|class\b|let\b)/.test(tail)) continue;
    if (isAsyncBody(head) && isAsyncBody(`(${tail}\n)`)) return `${head};return (${tail}\n)`;
  }
  return code;
}

/** Gives a promise of the last value, and shares its variables with later entries. @param {string} code */
function awaiting(code) {
  const names = declaredNames(code);
  const accessors = names.map((name) => `get ${name}() { return ${name} }, set ${name}(_${name}) { ${name} = _${name} }`);
  const share = `Object.defineProperties(globalThis, Object.getOwnPropertyDescriptors({ ${accessors} }));`;
  // This refuses a name that an earlier `let` or `const` holds, which would hide the new variable.
  const claim = names.length > 0 ? `(0, eval)('var ${names}');` : '';
  return `${claim}${inAsyncFunction(share + returningLast(code))}()`;
}

/** @param {string} code @returns {{ text: string, awaits: boolean }} */
function prepare(code) {
  const asObject = `(${code.replace(/[;\s]+$/, '')}\n)`;
  const text = /^\s*\{/.test(code) && !/;\s*$/.test(code) && isAsyncBody(asObject) ? asObject : code;
  // Outside an async function `await (x)` parses as a call, and `await await (x)` does not.
  const awaits =
    /\bawait\b/.test(text) &&
    isAsyncBody(text) &&
    Boolean(syntaxErrorOf(text) ?? syntaxErrorOf(text.replace(/(?<![.\w$])await(?=\s*[([`+-])/g, 'await await')));
  return { text: awaits ? awaiting(text) : text, awaits };
}

module.exports = { isUnfinished, prepare, isValidSyntax: (/** @type {string} */ code) => isAsyncBody(prepare(code).text) };
