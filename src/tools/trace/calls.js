// What traced code calls (see syntax/emit_calls.c). It runs before the program does.
'use strict';
require('./script-tasks.js');
const { Frame } = require('../../modules/helpers/frames.js');
const native = binding('tape');

// The first of tape_type, and the fields of tape_position.
const [ENTER, RESUME, STATEMENT, AWAIT, YIELD, LEAVE] = [0, 1, 2, 3, 4, 5];
const [DEPTH, LINE, SENTINELS_QUEUED, SENTINELS_RUN] = [0, 1, 2, 3];
const position = new Uint32Array(native.sharePosition());

// Past this many statements in a row, a call reports only those that it has not reached before. A busy loop then costs little.
const REPEATS = 200;
const MOST_SENTINELS = 20_000;

function passSentinel() {
  position[SENTINELS_RUN]++;
  // A file that returned early has not said so.
  position[DEPTH] = 0;
}

const settled = Promise.resolve();
// Without a constructor, `then` asks nothing that a program could have replaced.
Object.defineProperty(settled, 'constructor', { value: undefined });
const queueSentinel = Promise.prototype.then.bind(settled, passSentinel);

/** @param {number} type @param {number} mark @param {number} otherLine */
function note(type, mark, otherLine) {
  if ((position[SENTINELS_QUEUED] - position[SENTINELS_RUN]) >>> 0 < MOST_SENTINELS) {
    queueSentinel();
    position[SENTINELS_QUEUED]++;
  }
  native.note(type, mark, otherLine);
}

/** One call of one of the program's functions. */
class Call {
  /** @param {number} mark */
  constructor(mark) {
    this.mark = this.line = mark;
    /** Its place on the stack, from 1. It is 0 while it is suspended, and -1 once it has ended. */
    this.depth = 0;
    this.callerLine = this.furthest = this.repeatsLeft = 0;
  }

  /** @param {number} type */
  push(type) {
    this.depth = ++position[DEPTH];
    this.callerLine = position[LINE];
    this.repeatsLeft = REPEATS;
    position[LINE] = this.line;
    note(type, this.mark, this.callerLine);
  }

  /** @param {number} type */
  pop(type) {
    if (this.depth <= 0) return;
    position[DEPTH] = this.depth - 1;
    position[LINE] = this.callerLine;
    this.depth = type === LEAVE ? -1 : 0;
    note(type, this.mark, this.line);
  }

  /** @param {number} line */
  at(line) {
    this.resume();
    position[DEPTH] = this.depth;
    position[LINE] = this.line = line;
    if (line > this.furthest) this.furthest = line;
    else if (this.repeatsLeft > 0) this.repeatsLeft--;
    else return;
    note(STATEMENT, this.mark, line);
  }

  /** @param {unknown} [value] */
  yield(value) {
    this.pop(YIELD);
    return value;
  }

  /** @param {unknown} [value] */
  resume(value) {
    if (this.depth === 0) this.push(RESUME);
    return value;
  }

  leave() {
    this.resume();
    this.pop(LEAVE);
  }
}

/** The frame of an async function is told of each of its suspensions already. */
class TracedFrame extends Frame {
  /** @type {Call} */
  call = new Call(0);

  /** @param {unknown} [value] */
  suspend(value) {
    value = super.suspend(value);
    this.call.pop(AWAIT);
    return value;
  }

  /** @param {unknown} [value] */
  yield(value) {
    this.rejoin();
    this.call.pop(YIELD);
    return super.yield(value);
  }

  /** @param {unknown} [value] */
  resume(value) {
    this.call.resume();
    return super.resume(value);
  }

  leave() {
    this.call.leave();
    super.leave();
  }
}

const { setPrototypeOf } = Object;

/** @param {number} mark @param {InstanceType<typeof Frame>} [frame] */
function enter(mark, frame) {
  const call = new Call(mark);
  if (frame !== undefined) setPrototypeOf(frame, TracedFrame.prototype).call = call;
  call.push(ENTER);
  return call;
}

binding('source').evaluate('const __gyreTracer = {}; __gyreTracer').enter = enter;

const otherPreload = native.otherPreload();
if (otherPreload) require(otherPreload);
