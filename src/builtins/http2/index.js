// HTTP/2 is not implemented. Many packages load this module, read its constants and test `instanceof`, and then speak HTTP/1.1.
'use strict';
const { missing } = require('../../runtime/missing.js');

const PSEUDO_HEADERS = ':authority :method :path :protocol :scheme :status';
const HEADERS = 'accept accept-encoding authorization connection content-encoding content-length content-type expect host te';
// In the order of their numbers (RFC 9113, section 7).
const ERRORS =
  'NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT STREAM_CLOSED FRAME_SIZE_ERROR REFUSED_STREAM ' +
  'CANCEL COMPRESSION_ERROR CONNECT_ERROR ENHANCE_YOUR_CALM INADEQUATE_SECURITY HTTP_1_1_REQUIRED';
const MISSING =
  'connect createServer createSecureServer getDefaultSettings getPackedSettings getUnpackedSettings performServerHandshake ' +
  'Http2ServerRequest Http2ServerResponse';

/** @param {string} header */
const constantOf = (header) => `HTTP2_HEADER_${header.replace(':', '').replaceAll('-', '_').toUpperCase()}`;

exports.constants = Object.fromEntries([
  ...`${PSEUDO_HEADERS} ${HEADERS}`.split(' ').map((header) => [constantOf(header), header]),
  ...ERRORS.split(' ').map((name, number) => [`NGHTTP2_${name}`, number]),
]);
exports.sensitiveHeaders = Symbol('sensitiveHeaders');

Object.assign(exports, missing('http2', MISSING));
