// What the doctor needs done in script.
'use strict';
const { queueMicrotask } = require('../../runtime/dispatch.js');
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

/** Called in the midst of a long script. If this gets its turn while the block lasts, the microtask queue is moving. */
exports.probeQueues = () => queueMicrotask(queueTurned);
