'use strict';
const { missing } = require('../../runtime/missing.js');

module.exports = { ...missing('sea', 'getAsset getAssetAsBlob getAssetKeys getRawAsset'), isSea: () => false };
