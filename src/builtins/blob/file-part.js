// A Blob's part that stays in a file until it is read.
'use strict';
const fs = require('fs');

/** @typedef {{ size: number, mtimeMs: number }} Version */

class FilePart {
  /** @param {string | Uint8Array} path @param {Version} version @param {number} start @param {number} length */
  constructor(path, version, start, length) {
    this.path = path;
    this.version = version;
    this.start = start;
    this.length = length;
  }

  /** @param {number} start @param {number} end */
  subarray(start, end) {
    return new FilePart(this.path, this.version, this.start + start, end - start);
  }

  /** Fails if the file is no longer what it was when the blob was made. @param {Uint8Array} target */
  async readInto(target) {
    let file;
    try {
      file = await fs.promises.open(this.path);
      for (let at = 0; at < this.length;) {
        const { bytesRead } = await file.read(target, at, Math.min(this.length - at, 2 ** 30), this.start + at);
        if (bytesRead === 0) throw new Error('The file has shrunk');
        at += bytesRead;
      }
      const { size, mtimeMs } = await file.stat();
      if (size !== this.version.size || mtimeMs !== this.version.mtimeMs) throw new Error('The file has changed');
    } catch (cause) {
      const { DOMException } = require('builtins/web/dom-exception');
      throw new DOMException('The blob could not be read', { name: 'NotReadableError', cause });
    } finally {
      await file?.close();
    }
  }
}

/** @param {string | Uint8Array} path */
function wholeFile(path) {
  const stats = fs.statSync(path);
  return new FilePart(fs.realpathSync(path, 'buffer'), stats, 0, stats.size);
}

module.exports = { FilePart, wholeFile };
