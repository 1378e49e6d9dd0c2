// The part of Node's undocumented module that packages import.
'use strict';
const { HTTPParser } = require('../http/bare-parser.js');
const { isFieldValue, isToken } = require('../http/fields.js');
const { methodNames } = require('../http/reader.js');

module.exports = {
  HTTPParser,
  /** By the numbers that the parser gives. */
  methods: [...methodNames],
  /** @param {unknown} text */
  _checkIsHttpToken: (text) => isToken(`${text}`),
  /** @param {unknown} text */
  _checkInvalidHeaderChar: (text) => !isFieldValue(`${text}`),
};
