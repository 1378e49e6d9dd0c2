'use strict';
const { Buffer } = require('buffer');
const { unescapeBuffer } = require('querystring');

/** @param {string} url @returns {{ type: string, bytes: any }} */
function parseDataUrl(url) {
  const [, type, parameters, body] = /^data:([^,;]*)([^,]*),([^#]*)/.exec(url) ?? [];
  if (body === undefined) {
    throw Object.assign(require('../../runtime/errors.js').codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), {
      input: url,
    });
  }
  const decoded = unescapeBuffer(body);
  return {
    type: type.trim().toLowerCase(),
    bytes: parameters.endsWith(';base64') ? Buffer.from(decoded.latin1Slice(), 'base64') : decoded,
  };
}

module.exports = { parseDataUrl };
