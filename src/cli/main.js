'use strict';
const { optionValues } = require('../runtime/settings.js');
binding('runtime').writeAll(1, `${(0, eval)(optionValues('--eval')[0])}\n`);
