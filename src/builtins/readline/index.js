'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { validateFunction } = require('../../runtime/validate.js');
const { defineMembers, extend } = require('../stream/base.js');
const { clearLine, clearScreenDown, cursorTo, moveCursor } = require('./cursor.js');
const { InterfaceConstructor, ask } = require('./interface.js');

/** @this {any} @param {any[]} args @returns {any} */
function Interface(...args) {
  if (!(this instanceof Interface)) return Reflect.construct(Interface, args);
  Reflect.apply(InterfaceConstructor, this, args);
}
extend(Interface, InterfaceConstructor);

defineMembers(Interface, {
  /** @param {string} query @param {any} options @param {any} [callback] */
  question(query, options, callback) {
    if (typeof options === 'function') callback = options;
    if (callback !== undefined) validateFunction(callback, 'callback');
    ask(this, query, options?.signal, (answer) => (callback ? callback(answer) : this.emit('line', answer)));
  },

  /** @param {boolean} showsAll */
  _tabComplete(showsAll) {
    require('./completion.js').complete(this, showsAll, (text, callback) =>
      this.completer.length === 2 ? this.completer(text, callback) : callback(null, this.completer(text)),
    );
  },
});

Object.defineProperty(/** @type {any} */ (Interface.prototype).question, Symbol.for('nodejs.util.promisify.custom'), {
  get: () => require('./promises.js').Interface.prototype.question,
});

/** @param {unknown[]} args */
const createInterface = (...args) => Reflect.construct(Interface, args);

module.exports = { Interface, clearLine, clearScreenDown, createInterface, cursorTo, moveCursor };
defineLazy(module.exports, 'emitKeypressEvents', () => require('./keys.js').emitKeypressEvents);
defineLazy(module.exports, 'promises', () => require('./promises.js'));
