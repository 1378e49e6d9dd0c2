'use strict';
const { getDefaultResultOrder, promises, setDefaultResultOrder } = require('./lookup.js');

module.exports = { ...promises, getDefaultResultOrder, setDefaultResultOrder, ...require('./resolver.js').promises };
