// Says that it has started, and stays.
'use strict';
const { parentPort } = require('node:worker_threads');

parentPort.on('message', () => {});
parentPort.postMessage('started');
