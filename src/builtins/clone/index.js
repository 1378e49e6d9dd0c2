'use strict';
const { itemsOf, pack } = require('./pack.js');
const { MessageReader, unpack } = require('./unpack.js');

/** @param {unknown} value @param {unknown[]} [transferList] */
function clone(value, transferList) {
  const { bytes, at, attachments, handsOver } = pack(value, transferList);
  if (handsOver) return unpack(binding('messages').sendToSelf(bytes, at, attachments));
  return new MessageReader(bytes, at, attachments).message(undefined);
}

/** @param {string} problem */
function badOptions(problem) {
  const message = `Failed to execute 'structuredClone': ${problem}`;
  return require('../../runtime/errors.js').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {unknown} value @param {any} [options] */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw require('../../runtime/errors.js').missingArgs('value');
  if (options != null && Object(options) !== options) throw badOptions('Options cannot be converted to a dictionary');
  const transfer = options?.transfer;
  const list = transfer === undefined ? undefined : itemsOf(transfer);
  if (transfer !== undefined && list === undefined) throw badOptions('transfer in Options can not be converted to sequence.');
  return clone(value, list);
}

module.exports = { structuredClone };
