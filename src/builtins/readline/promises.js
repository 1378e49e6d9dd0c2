'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { validateBoolean, validateInteger } = require('../../runtime/validate.js');
const { sequences } = require('./cursor.js');
const { InterfaceConstructor, ask } = require('./interface.js');

class Interface extends /** @type {any} */ (InterfaceConstructor) {
  /** @param {string} query @param {{ signal?: unknown }} [options] */
  question(query, options) {
    return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
  }

  /** @param {boolean} showsAll */
  _tabComplete(showsAll) {
    require('./completion.js').complete(this, showsAll, (text, callback) =>
      Promise.try(() => this.completer(text)).then((answer) => callback(null, answer), callback),
    );
  }
}

/** Gathers movements of the cursor, to send in one write. */
class Readline {
  #stream;
  #autoCommit;
  #pending = '';

  /** @param {any} stream @param {{ autoCommit?: boolean }} [options] */
  constructor(stream, options = undefined) {
    if (!require('stream').isWritable(stream))
      throw require('../../runtime/errors.js').invalidArgType('stream', 'Writable', stream);
    this.#stream = stream;
    this.#autoCommit = options?.autoCommit ?? false;
    validateBoolean(this.#autoCommit, 'options.autoCommit');
  }

  /** @param {string} sequence */
  #add(sequence) {
    if (!this.#autoCommit) this.#pending += sequence;
    else if (sequence !== '') nextTick(() => this.#stream.write(sequence));
    return this;
  }

  /** @param {number} x @param {number} [y] */
  cursorTo(x, y = undefined) {
    validateInteger(x, 'x');
    if (y != null) validateInteger(y, 'y');
    return this.#add(sequences.cursorTo(x, y));
  }
  /** @param {number} dx @param {number} dy */
  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(sequences.moveCursor(dx, dy));
  }
  /** @param {number} dir */
  clearLine(dir) {
    validateInteger(dir, 'dir', -1, 1);
    return this.#add(sequences.clearLine(dir));
  }
  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }
  commit() {
    const text = this.#pending;
    this.rollback();
    return new Promise((resolve) => this.#stream.write(text, resolve));
  }
  rollback() {
    this.#pending = '';
    return this;
  }
}

/** @param {unknown[]} args */
const createInterface = (...args) => Reflect.construct(Interface, args);

module.exports = { Interface, Readline, createInterface };
