// What the doctor needs done in script.
'use strict';
const { queueMicrotask, state } = require('../../runtime/dispatch.js');
const routes = require('../../builtins/loop/routes.js');
const { noteRequest, queueTurned } = binding('doctor');

/** @type {WeakMap<object, number>} */
const numbers = new WeakMap();
routes.onRequest = (number, response) => {
  numbers.set(response, number);
  noteRequest(number, 0);
};
require('diagnostics_channel').subscribe('http.server.response.finish', (/** @type {any} */ { response }) => {
  noteRequest(numbers.get(response) ?? 0, response.statusCode | 0);
});

let ticksSeen = 0;

/** Called in the midst of a long script, which may be the tick queue's own: so it counts ticks, but can queue a microtask. */
exports.probeQueues = () => {
  if (state.ticksRun - ticksSeen > 2) queueTurned();
  ticksSeen = state.ticksRun;
  queueMicrotask(queueTurned);
};
