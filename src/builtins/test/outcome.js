// How a test fails, and the tally of how tests ended.
'use strict';
const { codedError } = require('../../runtime/errors.js');

const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/** @param {string} failureType @param {any} cause */
function failure(failureType, cause) {
  const message = typeof cause === 'string' ? cause : (cause?.message ?? require('util').inspect(cause));
  return Object.assign(codedError(Error, 'ERR_TEST_FAILURE', String(message)), { failureType, cause });
}

/** @param {any} data Of a test:fail event. @returns {boolean} Whether it fails the run. */
const isRealFailure = (data) => data.todo === undefined && data.skip === undefined;

/** @typedef {(type: string, data: any) => void} Emit */

class Tally {
  counts = { tests: 0, failed: 0, passed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0, suites: 0 };
  success = true;
  #startedAt = binding('runtime').now();

  /** @param {string} type @param {any} data */
  count(type, data) {
    if (type !== 'test:pass' && type !== 'test:fail') return;
    const { counts } = this;
    if (data.nesting === 0) counts.topLevel++;
    if (type === 'test:fail' && isRealFailure(data)) this.success = false;
    if (data.details.type === 'suite') return void counts.suites++;
    counts.tests++;
    if (data.skip !== undefined) counts.skipped++;
    else if (data.todo !== undefined) counts.todo++;
    else if (type === 'test:pass') counts.passed++;
    else if (CANCELLATIONS.includes(data.details.error.failureType)) counts.cancelled++;
    else counts.failed++;
  }

  /** @param {Emit} emit */
  summarize(emit) {
    const { counts, success } = this;
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
    const duration_ms = millisecondsSince(this.#startedAt);
    emit('test:plan', { nesting: 0, count: counts.topLevel });
    for (const entry of Object.entries({ tests, suites, pass, fail, cancelled, skipped, todo, duration_ms })) {
      emit('test:diagnostic', { nesting: 0, message: entry.join(' '), level: 'info' });
    }
    emit('test:summary', { success, counts, duration_ms, file: undefined });
  }
}

/** @param {number} start */
const millisecondsSince = (start) => Number((binding('runtime').now() - start).toFixed(6));

module.exports = { Tally, failure, isRealFailure, millisecondsSince };
