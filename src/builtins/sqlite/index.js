'use strict';
const { missing } = require('../../runtime/missing.js');

module.exports = missing('sqlite', 'Database DatabaseSync Session Statement StatementSync backup');
