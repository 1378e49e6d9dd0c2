'use strict';
module.exports = require('../../runtime/missing.js').missing('wasi', 'WASI');
