// How many assertions and subtests a test says that it will have.
'use strict';
const { invalidArgType } = require('../../runtime/errors.js');
const { validateNumber, validateObject, validateUint32 } = require('../../runtime/validate.js');
const { Timeout } = require('../timers/timeout.js');
const { failure } = require('./outcome.js');

class Plan {
  #expected;
  #wait;
  #actual = 0;
  #onReached = () => {};

  /** @param {number} count @param {any} options */
  constructor(count, options = {}) {
    validateUint32(count, 'count');
    validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait === 'number') validateNumber(wait, 'options.wait', 0, 2 ** 31 - 1);
    else if (typeof wait !== 'boolean') throw invalidArgType('options.wait', 'boolean|number', wait);
    this.#expected = count;
    this.#wait = wait;
  }

  count() {
    if (++this.#actual === this.#expected) this.#onReached();
  }

  async check() {
    if (this.#wait !== false && this.#actual < this.#expected) {
      await new Promise((resolve) => {
        const timer = this.#wait === true ? undefined : new Timeout(resolve, this.#wait, undefined, false);
        this.#onReached = () => resolve(timer?.close());
      });
    }
    if (this.#actual === this.#expected) return;
    throw failure('testCodeFailure', `plan expected ${this.#expected} assertions but received ${this.#actual}`);
  }
}

module.exports = { Plan };
