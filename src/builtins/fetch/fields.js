// The header fields that go out with a request.
'use strict';

/** @typedef {import('./request.js').RequestState} RequestState */

const causes = () => require('./causes.js');

/** @param {RequestState} request @returns {string | undefined} */
function refererOf({ url, options }) {
  if (!options.referrer.startsWith('http')) return undefined;
  const from = new (require('../url/url.js').URL)(options.referrer);
  from.username = from.password = from.hash = '';
  const policy = options.referrerPolicy || 'strict-origin-when-cross-origin';
  const isSameOrigin = from.origin === url.origin;
  const isDowngrade = from.protocol === 'https:' && url.protocol !== 'https:';
  if (policy === 'no-referrer' || (policy === 'same-origin' && !isSameOrigin)) return undefined;
  if (isDowngrade && /^strict|downgrade/.test(policy)) return undefined;
  return /^(strict-)?origin$/.test(policy) || (policy.endsWith('cross-origin') && !isSameOrigin)
    ? `${from.origin}/`
    : from.href;
}

/** @param {string} key @param {string} value @returns Whether the field is the program's to send. Throws if it may not be set. */
function isPassedOn(key, value) {
  switch (key) {
    case 'host':
    case 'connection':
    case 'content-length':
    case 'sec-fetch-mode':
      return false;
    case 'expect':
      throw causes().causeOf('UND_ERR_NOT_SUPPORTED', 'expect header not supported');
    default:
      if (key !== 'transfer-encoding' && key !== 'keep-alive' && key !== 'upgrade' && !/[^\t -~\x80-\xff]/.test(value))
        return true;
      throw causes().causeOf('UND_ERR_INVALID_ARG', `invalid ${key} header`);
  }
}

/** @param {RequestState} request @returns {string} Whole lines, without those that say where it goes and how it is framed. */
function fieldsOf(request) {
  const { fields } = request.list;
  const { cache, mode } = request.options;
  let lines = '';
  for (const [key, { name, value }] of fields) if (isPassedOn(key, value)) lines += `${name}: ${value}\r\n`;
  if (!fields.has('accept')) lines += 'accept: */*\r\n';
  if (!fields.has('accept-language')) lines += 'accept-language: *\r\n';
  const referer = refererOf(request);
  if (referer !== undefined && !fields.has('referer')) lines += `referer: ${referer}\r\n`;
  lines += `sec-fetch-mode: ${mode}\r\n`;
  if (!fields.has('user-agent')) lines += 'user-agent: node\r\n';
  const skipsCaches = cache === 'no-store' || cache === 'reload';
  if (skipsCaches && !fields.has('pragma')) lines += 'pragma: no-cache\r\n';
  if ((skipsCaches || cache === 'no-cache') && !fields.has('cache-control')) {
    lines += `cache-control: ${skipsCaches ? 'no-cache' : 'max-age=0'}\r\n`;
  }
  if (fields.has('accept-encoding')) return lines;
  if (fields.has('range')) return `${lines}accept-encoding: identity\r\n`;
  return `${lines}accept-encoding: ${request.url.protocol === 'https:' ? 'br, gzip, deflate, zstd' : 'gzip, deflate'}\r\n`;
}

/** @param {RequestState} request @returns {number | undefined} The body's length, if it is known or declared. */
function lengthOf({ body, list }) {
  const declared = list.get('content-length');
  if (declared === null || body === null) return body?.size;
  if (!/^\d{1,15}$/.test(declared)) throw causes().causeOf('UND_ERR_INVALID_ARG', 'invalid content-length header');
  if (Number(declared) !== (body.size ?? Number(declared))) throw causes().lengthMismatch();
  return Number(declared);
}

module.exports = { fieldsOf, lengthOf };
