// CloseEvent and ErrorEvent.
'use strict';
const { Event } = require('../web/event-target.js');
const { defineInterface, requireArguments, toUsv } = require('../web/interface.js');

class CloseEvent extends Event {
  #wasClean;
  #code;
  #reason;

  /** @param {unknown} type @param {any} [init] */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 'type');
    super(type, init);
    const { wasClean, code = 0, reason = '' } = init ?? {};
    this.#wasClean = Boolean(wasClean);
    this.#code = code & 0xffff;
    this.#reason = toUsv(reason);
  }

  get wasClean() {
    return this.#wasClean;
  }
  get code() {
    return this.#code;
  }
  get reason() {
    return this.#reason;
  }
}

class ErrorEvent extends Event {
  #fields;

  /** @param {unknown} type @param {any} [init] */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 'type');
    super(type, init);
    const { message = '', filename = '', lineno = 0, colno = 0, error } = init ?? {};
    this.#fields = { message: `${message}`, filename: toUsv(filename), lineno: lineno >>> 0, colno: colno >>> 0, error };
  }

  get message() {
    return this.#fields.message;
  }
  get filename() {
    return this.#fields.filename;
  }
  get lineno() {
    return this.#fields.lineno;
  }
  get colno() {
    return this.#fields.colno;
  }
  get error() {
    return this.#fields.error;
  }
}

defineInterface(CloseEvent);
defineInterface(ErrorEvent);

module.exports = { CloseEvent, ErrorEvent };
