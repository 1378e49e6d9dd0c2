// How structuredClone and messages carry a Blob or a File.
'use strict';
const { File, blobOfParts, contentsOf } = require('./index.js');

/** @param {import('./index.js').Blob} blob */
function save(blob) {
  const { parts, type } = contentsOf(blob);
  const copies = parts.map((part) => {
    // A view would take the whole of its buffer along.
    if (part instanceof Uint8Array) return part.length === part.buffer.byteLength ? part : new Uint8Array(part);
    throw require('../../runtime/errors.js').invalidState('File-backed Blobs are not cloneable', TypeError);
  });
  return blob instanceof File ? [copies, type, blob.name, blob.lastModified] : [copies, type];
}

/** @param {[parts: Uint8Array[], type: string, name?: string, lastModified?: number]} saved */
function restore([parts, type, name, lastModified]) {
  const blob = blobOfParts(parts, type);
  return name === undefined ? blob : new File([blob], name, { type, lastModified });
}

module.exports = { restore, save };
