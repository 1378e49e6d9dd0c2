'use strict';
const streams = require('./web/library.js');
const { TextDecoderStream, TextEncoderStream } = require('./web/text.js');
const { CompressionStream, DecompressionStream } = require('./web/compression.js');

module.exports = { ...streams, TextEncoderStream, TextDecoderStream, CompressionStream, DecompressionStream };
