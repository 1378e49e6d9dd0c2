// The event record, as scripts write and read it.
'use strict';
const { state } = require('./dispatch.js');
const native = binding('watch');
const { slots } = native;

// In the order of record_step and loop_phase, and of script_kinds in watch.c.
const STEPS = ['scheduled', 'working', 'ready', 'started', 'ended', 'cancelled', 'phase', 'blocking', 'unblocked'];
const PHASES = ['main', 'timers', 'pending', 'poll', 'immediates', 'close'];
const KINDS = ['TickObject', 'Immediate'];

/** The identity of a tick or an immediate. Those are queued in JS, and have one only while someone watches. */
class Task {
  /** @param {'TickObject' | 'Immediate'} kind */
  constructor(kind) {
    this.kind = KINDS.indexOf(kind);
    native.schedule(this.kind);
    this.id = slots[0];
    this.cause = slots[1];
  }

  /** @param {'started' | 'ended' | 'cancelled'} step */
  note(step) {
    native.note(this.kind, this.id, this.cause, STEPS.indexOf(step));
  }

  /**
   * @param {Function} callback
   * @returns {Function} `callback`, with its start and end recorded.
   */
  around(callback) {
    const task = this;
    return /** @this {unknown} @param {unknown[]} args */ function (...args) {
      task.note('started');
      try {
        Reflect.apply(callback, this, args);
      } finally {
        task.note('ended');
      }
    };
  }
}

/** For when C has started the record. */
function identifyScriptTasks() {
  state.Task = Task;
}

/** @param {number} capacity How many of the latest events to keep; 0 stops recording. */
function record(capacity) {
  native.setCapacity(capacity);
  state.Task = capacity ? Task : undefined;
}

/** @returns The events since the last call, oldest first. */
function takeEvents() {
  const events = [];
  for (let kind; (kind = native.nextEvent());) {
    events.push({ kind, id: slots[0], cause: slots[1], step: STEPS[slots[2]], phase: PHASES[slots[3]], time: slots[4] });
  }
  return events;
}

module.exports = { Task, identifyScriptTasks, record, takeEvents };
