'use strict';
const Stream = require('readable-stream');

Stream.setDefaultHighWaterMark(false, 64 * 1024);

module.exports = Stream;
