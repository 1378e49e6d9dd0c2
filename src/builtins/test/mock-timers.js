// mock.timers: puts the timer functions and Date on a clock that the test moves.
'use strict';
const timers = require('timers');
const { invalidArgType, invalidArgValue, invalidState } = require('../../runtime/errors.js');
const { validateArray, validateNumber, validateObject } = require('../../runtime/validate.js');
const { promisedTimers } = require('../timers/promised.js');
const { Clock } = require('./mock-clock.js');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait', 'AbortSignal.timeout'];

/** @param {Clock} clock */
function dateOn(clock) {
  const Real = Date;
  if (Reflect.get(Real, 'isMock')) throw invalidState('Date is already being mocked!');
  const now = () => Math.floor(clock.now);
  return new Proxy(Real, {
    apply: () => new Real(now()).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    get: (target, key) => (key === 'now' ? now : key === 'isMock' || Reflect.get(target, key)),
  });
}

/** @param {Clock} clock @param {string} api @returns {[owner: any, name: string, replacement: unknown][]} */
function replacementsFor(clock, api) {
  const promised = promisedTimers(clock.setTimer.bind(clock), clock.setImmediate.bind(clock));
  if (api === 'Date') return [[globalThis, api, dateOn(clock)]];
  if (api === 'scheduler.wait') {
    const wait = (/** @type {number} */ delay, /** @type {any} */ options) => promised.setTimeout(delay, undefined, options);
    return [[timers.promises.scheduler, 'wait', wait]];
  }
  if (api === 'AbortSignal.timeout') {
    const { AbortController, AbortSignal } = require('../web/abort.js');
    const { DOMException } = require('../web/dom-exception.js');
    const timeout = (/** @type {number} */ delay) => {
      const controller = new AbortController();
      const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
      clock.setTimer(() => controller.abort(reason), delay, false);
      return controller.signal;
    };
    return [[AbortSignal, 'timeout', timeout]];
  }

  /** @param {Function} callback @param {unknown[]} args */
  function set(callback, ...args) {
    if (api === 'setImmediate') return clock.setImmediate(() => callback(...args));
    return clock.setTimer(() => callback(...args.slice(1)), args[0], api === 'setInterval');
  }
  const promise = Reflect.get(promised, api);
  if (api !== 'setInterval') Reflect.set(set, Symbol.for('nodejs.util.promisify.custom'), promise);
  const clearName = api.replace('set', 'clear');
  const clearReal = timers[clearName];
  const clear = (/** @type {unknown} */ handle) => void (clock.clear(handle) || clearReal(handle));
  return [
    [globalThis, api, set],
    [globalThis, clearName, clear],
    [timers, api, set],
    [timers, clearName, clear],
    [timers.promises, api, promise],
  ];
}

/** @param {any} time @param {string} name */
function checkTime(time, name) {
  if (typeof time !== 'number') throw invalidArgType(name, 'number', time);
  if (!(time >= 0 && time <= Number.MAX_SAFE_INTEGER)) throw invalidArgValue(name, time, 'must be a positive integer');
}

class MockTimers {
  /** @type {Clock | undefined} */
  #clock;
  /** @type {(() => void)[]} */
  #undo = [];

  get #enabledClock() {
    if (!this.#clock) throw invalidState('You should enable MockTimers first by calling the .enable function');
    return this.#clock;
  }

  /** @param {any} [options] */
  enable(options = {}) {
    if (this.#clock) throw invalidState('MockTimers is already enabled!');
    validateObject(options, 'options');
    const { apis = APIS, now = 0 } = options;
    validateArray(apis, 'options.apis');
    for (const api of apis) {
      if (typeof api !== 'string') throw invalidArgType('options.apis', 'string', api);
      if (!APIS.includes(api)) throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    }
    const start = now instanceof Date ? now.getTime() : now;
    checkTime(start, 'now');
    const clock = new Clock(start);
    const replacements = [...new Set(apis)].flatMap((api) => replacementsFor(clock, api));
    this.#clock = clock;
    for (const [owner, name, value] of replacements) {
      const before = owner[name];
      this.#undo.unshift(Object.hasOwn(owner, name) ? () => (owner[name] = before) : () => delete owner[name]);
      owner[name] = value;
    }
  }

  tick(time = 1) {
    const clock = this.#enabledClock;
    checkTime(time, 'time');
    clock.advanceTo(clock.now + time);
  }

  runAll() {
    this.#enabledClock.advanceTo(this.#enabledClock.lastDeadline);
  }

  /** Timers that this makes due fire at the next tick. */
  setTime(time = 0) {
    validateNumber(time, 'time');
    checkTime(time, 'time');
    this.#enabledClock.now = time;
  }

  reset() {
    for (const undo of this.#undo.splice(0)) undo();
    this.#clock = undefined;
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
