// The steps of handover.h that the engine's API leaves to a script.
'use strict';
const [Plain, Shared] = [ArrayBuffer, SharedArrayBuffer];
const { transfer } = Plain.prototype;

/** @param {object} prototype @param {object} buffer @returns {number} */
const byteLengthAs = (prototype, buffer) => Reflect.get(prototype, 'byteLength', buffer);

/** @type {WeakSet<object>} Plain buffers over another engine's shared memory, which is all that the documented API can make. */
const aliases = new WeakSet();

const aliasPrototype = {
  __proto__: Shared.prototype,
  growable: false,
  get byteLength() {
    return byteLengthAs(Plain.prototype, this);
  },
  get maxByteLength() {
    return this.byteLength;
  },
  /** @this {any} @param {number} [start] @param {number} [end] */
  slice(start, end) {
    const part = new Uint8Array(this).subarray(start, end);
    const copy = new Shared(part.length);
    new Uint8Array(copy).set(part);
    return copy;
  },
};

/** @param {object} buffer */
function isShared(buffer) {
  if (Object.getPrototypeOf(buffer) === Plain.prototype) return false;
  try {
    return aliases.has(buffer) || byteLengthAs(Shared.prototype, buffer) >= 0;
  } catch {
    return false;
  }
}

module.exports = {
  isShared,
  emptyBuffer: (/** @type {boolean} */ shared) => (shared ? new Shared(0) : new Plain(0)),
  emptyModule: () => new (Reflect.get(globalThis, 'WebAssembly').Module)(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0)),
  detachUnlessShared: (/** @type {ArrayBuffer} */ buffer) => (isShared(buffer) ? buffer : transfer.call(buffer)),
  /** @param {ArrayBuffer} buffer */
  dressAsShared(buffer) {
    aliases.add(buffer);
    return Object.setPrototypeOf(buffer, aliasPrototype);
  },
};
