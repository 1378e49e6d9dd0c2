// Sends each message back; a buffer that was transferred is transferred again.
'use strict';
const { parentPort } = require('node:worker_threads');

parentPort.on('message', (message) => parentPort.postMessage(message, message.moved ? [message.moved] : undefined));
