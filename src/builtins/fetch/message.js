// What Request and Response have in common: headers, a body, and the methods that read it.
'use strict';
const { decodeText } = require('../blob/parts.js');
const { bodyOf } = require('./body.js');

/** @typedef {{ list: import('./headers.js').HeaderList, body: import('./body.js').Body | null }} Message */

/** @param {Message} message @param {import('./body.js').Body} body */
function setBody(message, body) {
  message.body = body;
  if (body.type !== undefined && message.list.get('content-type') === null) message.list.set('content-type', body.type);
}

/** @param {string} text @returns {any} A MIMEType, or undefined. */
function parseMimeType(text) {
  try {
    return new (require('util').MIMEType)(text);
  } catch {
    return undefined;
  }
}

/** @param {Message} message @returns {any} The last valid one of a Content-Type's values. */
function mimeTypeOf({ list }) {
  const values = list.get('content-type')?.match(/(?:[^",]|"(?:[^"\\]|\\.?)*"?)+/g) ?? [];
  return values.map(parseMimeType).findLast((type) => type !== undefined && type.essence !== '*/*');
}

/** @param {Message} message */
const bytesOf = ({ body }) => body?.bytes() ?? new Uint8Array();

/** @param {Message} message */
async function formDataOf(message) {
  const bytes = await bytesOf(message);
  const type = mimeTypeOf(message);
  if (type?.essence === 'application/x-www-form-urlencoded') {
    const form = new (require('./form-data.js').FormData)();
    const params = /** @type {any} */ (new (require('../url/search-params.js').URLSearchParams)(`?${decodeText(bytes)}`));
    for (const [name, value] of params) form.append(name, value);
    return form;
  }
  if (type?.essence !== 'multipart/form-data') {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
  try {
    return require('./multipart.js').decodeMultipart(bytes, type.params.get('boundary'));
  } catch (cause) {
    throw new TypeError('Failed to parse body as FormData.', { cause });
  }
}

/** @param {Function} type @param {(object: any) => Message} messageOf */
function defineBodyMembers(type, messageOf) {
  const members = {
    get body() {
      return messageOf(this).body?.stream ?? null;
    },
    get bodyUsed() {
      return messageOf(this).body?.isUsed ?? false;
    },
    async blob() {
      const message = messageOf(this);
      return require('../blob/index.js').blobOfParts([await bytesOf(message)], mimeTypeOf(message));
    },
    async arrayBuffer() {
      return (await bytesOf(messageOf(this))).buffer;
    },
    async text() {
      return await (messageOf(this).body?.text() ?? '');
    },
    async json() {
      return JSON.parse(await (messageOf(this).body?.text() ?? ''));
    },
    async formData() {
      return formDataOf(messageOf(this));
    },
    async bytes() {
      return bytesOf(messageOf(this));
    },
    textStream() {
      const body = messageOf(this).body ?? bodyOf('');
      if (body.isUnusable) throw new TypeError('Body is unusable: Body has already been read');
      return body.stream.pipeThrough(new (require('stream/web').TextDecoderStream)());
    },
  };
  Object.defineProperties(type.prototype, Object.getOwnPropertyDescriptors(members));
}

/** @param {any} init @param {string} type @returns {any} */
function toDictionary(init, type) {
  if (init != null && Object(init) !== init) throw new TypeError(`${type} constructor: the options must be an object.`);
  return init ?? {};
}

/** @param {string} text @returns {import('../url/url.js').URL} */
function parseUrl(text) {
  try {
    return new (require('../url/url.js').URL)(text);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

module.exports = { defineBodyMembers, parseMimeType, parseUrl, setBody, toDictionary };
