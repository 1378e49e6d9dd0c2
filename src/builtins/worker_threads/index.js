'use strict';
const { settings } = require('../../runtime/settings.js');

module.exports = { isMainThread: settings.threadId === undefined, threadId: settings.threadId ?? 0 };
