// There is no inspector. Test runners load this module to ask whether one is attached.
'use strict';
const { missing } = require('../../runtime/missing.js');

module.exports = {
  ...missing('inspector', 'open waitForDebugger Session'),
  console: missing('inspector.console', 'debug error info log warn'),
  close() {},
  url: () => undefined,
};
