// One duplex made of two streams: what is written goes to one, and what the other gives is read.
'use strict';
const { Duplex } = require('./duplex.js');
const faults = require('./faults.js');
const { destroy, finished } = require('./finished.js');

/** @param {any} duplex @param {any} target @param {any} finisher The stream whose finishing completes the duplex's. */
function forwardWrites(duplex, target, finisher) {
  /** @type {Function | undefined} */
  let held;
  function release() {
    const callback = held;
    held = undefined;
    callback?.();
  }
  /** @param {unknown} chunk @param {string} encoding @param {Function} callback */
  duplex._write = (chunk, encoding, callback) => void (target.write(chunk, encoding) ? callback() : (held = callback));
  target.on('drain', release);
  /** @param {Function} callback */
  duplex._final = (callback) => {
    target.end();
    finished(finisher, { readable: false }, (/** @type {unknown} */ error) => error || callback());
  };
}

/** @param {any} duplex @param {any} source */
function forwardReads(duplex, source) {
  let isWanted = false;
  function pull() {
    for (let chunk; isWanted && (chunk = source.read()) !== null;) {
      isWanted = false;
      if (duplex.push(chunk)) isWanted = true;
    }
  }
  source.on('readable', pull);
  source.on('end', () => duplex.push(null));
  duplex._read = () => {
    isWanted = true;
    pull();
  };
}

/**
 * @param {{ writable?: any, readable?: any, finisher?: any }} ends
 * @param {(report: (error?: unknown) => void) => void} watch Arranges for a call once the streams behind it are all over.
 */
function bridge({ writable, readable, finisher = writable }, watch) {
  const duplex = new /** @type {any} */ (Duplex)({
    readableObjectMode: Boolean(readable?.readableObjectMode),
    writableObjectMode: Boolean(writable?.writableObjectMode),
    readable: Boolean(readable),
    writable: Boolean(writable),
  });
  let isOver = false;
  /** @type {Function | undefined} */
  let onOver;
  watch((error) => {
    isOver = true;
    if (onOver) onOver(error);
    else if (error || (!readable && !writable)) duplex.destroy(error);
  });
  if (writable) forwardWrites(duplex, writable, finisher);
  if (readable) forwardReads(duplex, readable);

  /** @param {unknown} error @param {Function} callback */
  duplex._destroy = (error, callback) => {
    const isComplete = duplex._readableState.endEmitted && duplex._writableState.finished;
    const cause = error || (isComplete ? null : faults.aborted());
    for (const stream of [writable, readable, finisher]) if (cause) destroy(stream, cause);
    if (isOver || error) callback(error);
    else onOver = callback;
  };
  return duplex;
}

module.exports = { bridge };
