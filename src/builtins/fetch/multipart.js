// FormData to and from multipart/form-data (RFC 7578).
'use strict';
const { Buffer } = require('buffer');
const { File, blobOfParts, contentsOf, isBlob } = require('../blob/index.js');
const { encodeText } = require('../blob/parts.js');
const { FormData } = require('./form-data.js');

/** @param {string} text */
const withCrlf = (text) => text.replace(/\r\n?|\n/g, '\r\n');

/** @param {string} name */
const quote = (name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

/** @param {Iterable<[string, any]>} form Perhaps another library's. */
function encodeMultipart(form) {
  const boundary = `----formdata-${require('crypto').randomBytes(16).toString('hex')}`;
  /** @type {import('../blob/parts.js').Part[]} */
  const parts = [];
  let text = '';
  for (const [name, value] of form) {
    text += `--${boundary}\r\nContent-Disposition: form-data; name=${quote(withCrlf(name))}`;
    if (typeof value === 'string') {
      text += `\r\n\r\n${withCrlf(value)}\r\n`;
      continue;
    }
    if (!isBlob(value)) throw require('../../runtime/errors.js').invalidArgType(name, 'string|Blob', value);
    const contents = contentsOf(value);
    const filename = quote(`${Reflect.get(value, 'name')}`);
    parts.push(
      encodeText(`${text}; filename=${filename}\r\nContent-Type: ${contents.type || 'application/octet-stream'}\r\n\r\n`),
    );
    for (const part of contents.parts) parts.push(part);
    text = '\r\n';
  }
  parts.push(encodeText(`${text}--${boundary}--\r\n`));
  return { parts, type: `multipart/form-data; boundary=${boundary}` };
}

/** @param {string} disposition @returns {Map<string, string>} */
function parametersOf(disposition) {
  const parameters = new Map();
  const parameter = /[ \t]*;[ \t]*([\w*-]+)=(?:"([^"]*)"|([^\s;"]*))/y;
  parameter.lastIndex = 'form-data'.length;
  for (let match; (match = parameter.exec(disposition));) {
    parameters.set(match[1].toLowerCase(), (match[2] ?? match[3]).replace(/%(22|0d|0a)/gi, decodeURIComponent));
  }
  return parameters;
}

/** @param {FormData} form @param {any} part A Buffer that starts with the line end after a boundary. */
function appendPart(form, part) {
  const headEnd = part.indexOf('\r\n\r\n');
  if (headEnd < 0) throw new TypeError('a part has no end to its headers');
  const headers = new Map();
  for (const line of part.toString('utf8', 0, headEnd).split('\r\n')) {
    const colon = line.indexOf(':');
    if (colon > 0) headers.set(line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim());
  }
  const disposition = headers.get('content-disposition') ?? '';
  const parameters = parametersOf(disposition);
  const name = parameters.get('name');
  if (name === undefined || !/^form-data/i.test(disposition)) throw new TypeError('a part has no form-data name');

  let content = part.subarray(headEnd + 4);
  if (headers.get('content-transfer-encoding')?.toLowerCase() === 'base64') content = Buffer.from(content.toString(), 'base64');
  const extendedName = /^utf-8'[^']*'(.*)/i.exec(parameters.get('filename*') ?? '')?.[1];
  const filename = extendedName === undefined ? parameters.get('filename') : decodeURIComponent(extendedName);
  if (filename === undefined) form.append(name, content.toString());
  else form.append(name, new File([blobOfParts([content])], filename, { type: headers.get('content-type') ?? 'text/plain' }));
}

/** @param {Uint8Array} bytes The files in the result keep it. @param {string | null} boundary */
function decodeMultipart(bytes, boundary) {
  if (!boundary) throw new TypeError('missing boundary in content-type header');
  const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const delimiter = Buffer.from(`\r\n--${boundary}`, 'latin1');
  // The first one needs no line end before it.
  const isFirst = delimiter.subarray(2).equals(body.subarray(0, delimiter.length - 2));
  let at = isFirst ? -2 : body.indexOf(delimiter);
  if (at === -1) throw new TypeError('no boundary found in multipart body');
  const form = new FormData();
  for (;;) {
    const start = at + delimiter.length;
    if (body.toString('latin1', start, start + 2) === '--') return form;
    at = body.indexOf(delimiter, start);
    if (at < 0) throw new TypeError('the multipart body ends before its last boundary');
    appendPart(form, body.subarray(start, at));
  }
}

module.exports = { decodeMultipart, encodeMultipart };
