'use strict';
const { promises, ...lookups } = require('./lookup.js');

module.exports = { ...lookups, ...binding('lookup').constants, promises };
