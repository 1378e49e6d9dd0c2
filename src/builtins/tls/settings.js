// The object that require('tls') gives, with the defaults that programs may change.
'use strict';
const { hasOption } = require('../../runtime/settings.js');
const { constants } = require('../crypto/constants.js');

/** @param {string} bound @param {string[]} versions The most permissive first. */
const versionOption = (bound, versions) =>
  versions.find((version) => hasOption(`--tls-${bound}-v${version}`))?.replace('.0', '');

/** @type {Record<string, any>} */
module.exports = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: constants.defaultCipherList,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: `TLSv${versionOption('min', ['1.0', '1.1', '1.2', '1.3']) ?? '1.2'}`,
  DEFAULT_MAX_VERSION: `TLSv${versionOption('max', ['1.3', '1.2']) ?? '1.3'}`,
};
