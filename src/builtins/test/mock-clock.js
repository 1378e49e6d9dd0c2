// A clock that moves only when told to, and the timers that wait on it. timer-queue.c orders them.
'use strict';
const native = binding('timer_queue');

const LONGEST_DELAY = 2 ** 31 - 1;

class Timeout {
  #clock;
  #referenced = true;
  deadline = 0;

  /** @param {Clock} clock @param {number} id @param {() => void} fire @param {number} delay @param {boolean} repeats */
  constructor(clock, id, fire, delay, repeats) {
    this.#clock = clock;
    this.id = id;
    this.fire = fire;
    this.delay = delay;
    this.repeats = repeats;
  }

  hasRef() {
    return this.#referenced;
  }
  ref() {
    this.#referenced = true;
    return this;
  }
  unref() {
    this.#referenced = false;
    return this;
  }
  refresh() {
    if (this.delay >= 0) this.#clock.start(this);
    return this;
  }
  close() {
    this.#clock.clear(this);
    return this;
  }
  [Symbol.dispose]() {
    this.close();
  }
  [Symbol.toPrimitive]() {
    return this.id;
  }
}

class Clock {
  #queue = native.create();
  /** @type {Map<number, Timeout>} */
  #timers = new Map();
  /** @type {Set<Timeout>} */
  #immediates = new Set();
  #lastId = 0;

  /** @param {number} now */
  constructor(now) {
    this.now = now;
  }

  /** @param {() => void} fire @param {any} given @param {boolean} repeats */
  setTimer(fire, given, repeats) {
    const delay = given > LONGEST_DELAY ? 1 : Math.max(Math.trunc(given) || 0, repeats ? 1 : 0);
    return new Timeout(this, ++this.#lastId, fire, delay, repeats).refresh();
  }

  /** @param {() => void} fire */
  setImmediate(fire) {
    const immediate = new Timeout(this, ++this.#lastId, fire, -1, false);
    this.#immediates.add(immediate);
    return immediate;
  }

  /** @param {Timeout} timer */
  start(timer) {
    timer.deadline = this.now + timer.delay;
    this.#timers.set(timer.id, timer);
    native.start(this.#queue, timer.id, timer.delay, Math.floor(this.now));
  }

  /** @param {any} handle @returns {boolean} Whether it was one of these. */
  clear(handle) {
    const timer = handle instanceof Timeout ? handle : typeof handle !== 'object' && this.#timers.get(Number(handle));
    if (!timer) return false;
    timer.delay = -1;
    this.#immediates.delete(timer);
    if (this.#timers.get(timer.id) === timer && this.#timers.delete(timer.id)) native.stop(this.#queue, timer.id);
    return true;
  }

  get lastDeadline() {
    return [...this.#timers.values()].reduce((last, { deadline }) => Math.max(last, deadline), this.now);
  }

  /** @param {number} time */
  advanceTo(time) {
    for (;;) {
      for (const immediate of this.#immediates) {
        this.#immediates.delete(immediate);
        immediate.fire();
      }
      const timer = this.#timers.get(native.takeDue(this.#queue, Math.floor(time)));
      if (!timer) break;
      this.now = Math.max(this.now, timer.deadline);
      if (timer.repeats) this.start(timer);
      else this.#timers.delete(timer.id);
      timer.fire();
    }
    this.now = Math.max(this.now, time);
  }
}

module.exports = { Clock };
