// Lists of protocols in ALPN's wire format: each name follows a byte with its length.
'use strict';
const { Buffer } = require('buffer');
const { encodeCopy, errors } = require('../crypto/data.js');

const LONGEST_NAME = 255;

/** @param {any} wire @returns {Map<string, number>} Each name with its offset. */
function readProtocols(wire) {
  const names = new Map();
  for (let at = 0; at < wire.length; at += 1 + wire[at]) names.set(wire.toString('utf8', at + 1, at + 1 + wire[at]), at);
  return names;
}

/** @param {string} name @param {number} index */
function writeProtocol(name, index) {
  const size = Buffer.byteLength(name);
  if (size <= LONGEST_NAME) return Buffer.concat([Buffer.of(size), Buffer.from(name)]);
  const message = `The byte length of the protocol at index ${index} exceeds the maximum length. It must be <= ${LONGEST_NAME}. Received ${size}`;
  throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {unknown} protocols Names, or the wire format. @param {{ ALPNProtocols?: unknown }} out */
function convertALPNProtocols(protocols, out) {
  if (Array.isArray(protocols)) out.ALPNProtocols = Buffer.concat(protocols.map(writeProtocol));
  else if (ArrayBuffer.isView(protocols)) out.ALPNProtocols = encodeCopy(protocols);
}

/** @param {any} options */
function checkAlpnOptions({ ALPNCallback, ALPNProtocols }) {
  if (!ALPNCallback || !ALPNProtocols) return;
  const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
  throw errors().codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS', message);
}

module.exports = { checkAlpnOptions, convertALPNProtocols, readProtocols };
