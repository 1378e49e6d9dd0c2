// Reads what pack.js wrote.
'use strict';
const { Reader } = require('./reader.js');
const { ATTACHED_STRING } = require('./wire.js');

class MessageReader extends Reader {
  /** @param {Uint8Array} bytes @param {number} length @param {any[] | undefined} attachments */
  constructor(bytes, length, attachments) {
    super(bytes, length);
    this.attachments = /** @type {any[]} */ (attachments);
  }

  /** @param {number} id */
  bufferOfId(id) {
    return this.attachments[id];
  }

  host() {
    const kind = this.varint();
    return kind === ATTACHED_STRING ? this.attachments[this.varint()] : require('./hosts.js').readHost(this, kind - 1);
  }

  /** @param {unknown[] | undefined} transferred Gets the objects that were transferred, other than buffers. */
  message(transferred) {
    for (let count = this.varint(); count > 0; count--) {
      const object = this.value();
      transferred?.push(object);
    }
    return this.value();
  }
}

/** @type {Uint8Array | undefined} */
let inbox;

/**
 * @param {any} parcel What message_open gave.
 * @param {unknown[]} [transferred]
 */
function unpack(parcel, transferred) {
  const attachments = Array.isArray(parcel) ? parcel : undefined;
  const payload = attachments === undefined ? parcel : attachments.shift();
  if (typeof payload !== 'number')
    return new MessageReader(new Uint8Array(payload), payload.byteLength, attachments).message(transferred);
  inbox ??= new Uint8Array(binding('messages').inbox());
  return new MessageReader(inbox, payload, attachments).message(transferred);
}

module.exports = { MessageReader, unpack };
