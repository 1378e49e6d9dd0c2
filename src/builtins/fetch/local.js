// Fetching what needs no network: data: and blob: URLs.
'use strict';
const { Body } = require('./body.js');
const { HeaderList } = require('./headers.js');
const { parseMimeType } = require('./message.js');
const { responseState } = require('./response.js');

/** @typedef {import('./request.js').RequestState} RequestState */

/** @param {RequestState} request @param {import('../blob/parts.js').Part[]} content @param {string} headers */
function respond(request, content, headers, status = 200) {
  const response = responseState(status, status === 200 ? 'OK' : 'Partial Content', new HeaderList(headers));
  if (request.method !== 'HEAD') response.body = new Body({ content });
  return response;
}

/** @param {RequestState} request */
function fetchData(request) {
  const [text] = request.url.href.slice('data:'.length).split('#', 1);
  const comma = text.indexOf(',');
  const label = text.slice(0, comma).trim();
  const base64Mark = label.search(/; *base64$/i);
  const type = base64Mark < 0 ? label : label.slice(0, base64Mark);
  const { Buffer, atob } = require('buffer');
  let bytes;
  try {
    if (comma < 0) throw new Error('it has no comma');
    bytes = Buffer.from(binding('url').decodeToBytes(text.slice(comma + 1), false));
    if (base64Mark >= 0) bytes = Buffer.from(atob(bytes.toString('latin1')), 'latin1');
  } catch (cause) {
    throw new Error('failed to fetch the data URL', { cause });
  }
  const mimeType = parseMimeType(type.startsWith(';') ? `text/plain${type}` : type) ?? 'text/plain;charset=US-ASCII';
  return respond(request, [bytes], `content-type\n${mimeType}\n`);
}

/** @param {string} range @param {number} size @returns {[start: number, end: number]} */
function parseRange(range, size) {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(range.replace(/[ \t]/g, '')) ?? [];
  const start = first ? Number(first) : Math.max(size - Number(last), 0);
  const end = first && last ? Math.min(Number(last) + 1, size) : size;
  if (!(start < end)) throw new Error('the range is not inside the blob');
  return [start, end];
}

/** @param {RequestState} request */
function fetchBlob(request) {
  const { contentsOf, resolveObjectURL } = require('../blob/index.js');
  const blob = resolveObjectURL(request.url.href);
  if (blob === undefined) throw new Error('the blob URL is unknown or has been revoked');
  if (request.method !== 'GET') throw new Error('invalid method');
  const range = request.list.get('range');
  const [start, end] = range === null ? [0, blob.size] : parseRange(range, blob.size);
  const { parts } = contentsOf(blob.slice(start, end));
  const headers = `content-length\n${end - start}\ncontent-type\n${blob.type}\n`;
  if (range === null) return respond(request, parts, headers);
  return respond(request, parts, `${headers}content-range\nbytes ${start}-${end - 1}/${blob.size}\n`, 206);
}

/** @param {RequestState} request */
function fetchLocal(request) {
  const { protocol } = request.url;
  if (protocol === 'data:') return fetchData(request);
  if (protocol === 'blob:') return fetchBlob(request);
  throw new Error('unknown scheme');
}

module.exports = { fetchLocal };
