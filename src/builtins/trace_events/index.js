'use strict';
const { missing } = require('../../runtime/missing.js');

module.exports = { ...missing('trace_events', 'createTracing'), getEnabledCategories: () => undefined };
