'use strict';
const { defineLazyParts } = require('../../runtime/lazy.js');
const { MAX_LENGTH } = require('./checks.js');
const { Buffer } = require('./class.js');

// JS_LONGEST_STRING in engine/js.h.
const MAX_STRING_LENGTH = 0x1fffffe8;
let inspectMaxBytes = 50;

module.exports = {
  Buffer,
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(value) {
    require('../../runtime/validate.js').validateNumber(value, 'INSPECT_MAX_BYTES', 0);
    inspectMaxBytes = value;
  },
};

defineLazyParts(module.exports, 'builtins', {
  'buffer/utilities': 'transcode isUtf8 isAscii isLatin1 btoa atob',
  'blob/index': 'Blob resolveObjectURL File',
});
