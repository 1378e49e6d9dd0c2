// V8's serialisation format, version 15, which users' stored data is in. Each value is a tag and then its parts.
// It is written and read in JS because the engine's C API takes longer to hand over one property than a script takes to copy it.
'use strict';

/** @param {string} character */
const code = (character) => character.charCodeAt(0);

const TAG = {
  VERSION: 0xff,
  PADDING: 0,
  OBJECT_COUNT: code('?'),
  UNDEFINED: code('_'),
  NULL: code('0'),
  TRUE: code('T'),
  FALSE: code('F'),
  INT32: code('I'),
  UINT32: code('U'),
  DOUBLE: code('N'),
  BIGINT: code('Z'),
  UTF8: code('S'),
  LATIN1: code('"'),
  UTF16: code('c'),
  REFERENCE: code('^'),
  OBJECT: code('o'),
  OBJECT_END: code('{'),
  DENSE: code('A'),
  DENSE_END: code('$'),
  HOLE: code('-'),
  SPARSE: code('a'),
  SPARSE_END: code('@'),
  DATE: code('D'),
  BOXED_TRUE: code('y'),
  BOXED_FALSE: code('x'),
  BOXED_NUMBER: code('n'),
  BOXED_BIGINT: code('z'),
  BOXED_STRING: code('s'),
  REGEXP: code('R'),
  MAP: code(';'),
  MAP_END: code(':'),
  SET: code("'"),
  SET_END: code(','),
  BUFFER: code('B'),
  RESIZABLE_BUFFER: code('~'),
  TRANSFERRED_BUFFER: code('t'),
  SHARED_BUFFER: code('u'),
  VIEW: code('V'),
  ERROR: code('r'),
  HOST: code('\\'),
};

/** What follows TAG.ERROR, besides the tag of its class. */
const ERROR_PART = { MESSAGE: code('m'), STACK: code('s'), CAUSE: code('c'), END: code('.') };

/** Classes with their tags. @param {string} tags @param {any[]} types */
const tagged = (tags, types) => types.map((type, at) => ({ tag: tags.charCodeAt(at), type, name: type.name }));

const errorClasses = () => tagged('ERFSTU', [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError]);

const viewClasses = () => [
  ...tagged('bBCwWdD', [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array]),
  ...tagged('hfFqQ?', [Float16Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array, DataView]),
];

const floats = new Float64Array(1);

module.exports = {
  /** In a message, what follows TAG.HOST is this, or one more than an index into HOSTS. */
  ATTACHED_STRING: 0,
  ERROR_PART,
  /** Objects inside objects; a value that goes deeper is refused. */
  NESTING_LIMIT: 4000,
  /** By their bit, from the lowest. The space is one that no script can set. */
  REGEXP_FLAGS: 'gimyus dv',
  TAG,
  VERSION: 15,
  VIEW_FLAG: { TRACKS_LENGTH: 1, RESIZABLE: 2 },
  errorClasses,
  floatBytes: new Uint8Array(floats.buffer),
  floats,
  viewClasses,
};
