// The `onread` option: bytes go to a buffer and a callback of the program's, past the stream.
'use strict';
const { Socket, kOnData, startReading } = require('./socket.js');

/** @param {any} socket @param {{ buffer?: any, callback?: any }} onread */
function readIntoOwnBuffer(socket, { buffer, callback }) {
  if (typeof callback !== 'function' || !(typeof buffer === 'function' || buffer instanceof Uint8Array)) return;
  /** @type {Uint8Array} */
  let unread = new Uint8Array();
  const nextBuffer = typeof buffer === 'function' ? buffer : () => buffer;
  /** @type {Uint8Array | undefined} */
  let target = nextBuffer();
  let paused = false;

  function deliver() {
    while (unread.length > 0 && !paused && !socket.destroyed) {
      if (!target?.length) return void socket.destroy(Object.assign(new Error('read ENOBUFS'), { code: 'ENOBUFS' }));
      const part = unread.subarray(0, target.length);
      unread = unread.subarray(part.length);
      target.set(part);
      if (callback.call(socket, part.length, target) === false) stop();
      const next = nextBuffer();
      if (next instanceof Uint8Array) target = next;
    }
  }

  function stop() {
    paused = true;
    socket._handle?.readStop();
  }

  socket[kOnData] = (/** @type {unknown} */ _, /** @type {Uint8Array} */ chunk) => {
    socket._unrefTimer();
    unread = chunk;
    deliver();
  };
  socket._read = () => paused || startReading(socket);
  socket.pause = () => {
    stop();
    return Socket.prototype.pause.call(socket);
  };
  socket.resume = () => {
    paused = false;
    require('../../runtime/dispatch.js').nextTick(() => {
      deliver();
      if (!paused) startReading(socket);
    });
    return Socket.prototype.resume.call(socket);
  };
}

module.exports = { readIntoOwnBuffer };
