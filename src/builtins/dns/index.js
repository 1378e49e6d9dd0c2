'use strict';
const { getDefaultResultOrder, lookup, lookupService, setDefaultResultOrder } = require('./lookup.js');

module.exports = {
  lookup,
  lookupService,
  getDefaultResultOrder,
  setDefaultResultOrder,
  ...binding('lookup').constants,
  ...require('./resolver.js').callbacks,
  promises: require('./promises.js'),
};
