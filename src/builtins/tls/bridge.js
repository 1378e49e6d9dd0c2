// Makes a stream in C of any Duplex (see bridge.c).
'use strict';
const { Buffer } = require('buffer');
const { StreamHandle } = require('../net/handle.js');
const { errors } = require('../net/support.js');

const native = binding('tls_bridge');
const { BRIDGE_WRITE, BRIDGE_READ } = native.constants;

/** @param {any} duplex It is destroyed when the stream closes. @returns {StreamHandle} */
function bridgeTo(duplex) {
  /** @param {number} request @param {ArrayBuffer} data */
  function onRequest(request, data) {
    if (request === BRIDGE_READ) duplex.resume();
    else if (request !== BRIDGE_WRITE) duplex.end(() => native.noteShutDown(stream));
    else if (duplex.destroyed || duplex.writableEnded) native.noteSent(stream, data.byteLength, true);
    else {
      const { byteLength } = data;
      duplex.write(Buffer.from(data), (/** @type {unknown} */ error) => native.noteSent(stream, byteLength, error));
    }
  }
  const stream = native.create(onRequest);
  const handle = new StreamHandle(stream);
  handle.closeWaiters = [() => duplex.destroy()];

  duplex.pause();
  duplex.on('data', (/** @type {unknown} */ chunk) => {
    duplex.pause();
    if (ArrayBuffer.isView(chunk)) return native.receive(stream, chunk);
    duplex.destroy(errors().codedError(Error, 'ERR_STREAM_WRAP', 'Stream has StringDecoder set or is in objectMode'));
  });
  duplex.on('end', () => native.receive(stream));
  return handle;
}

module.exports = { bridgeTo };
