// Tells the author of CommonJS that was run as an ES module what happened.
'use strict';
const { pathOf } = require('./resolve.js');
const { packageFile, packageType } = binding('resolve');

const COMMONJS_VARIABLE = /^(?:Can't find variable: )?(require|module|exports|__filename|__dirname)(?: is not defined)?$/;

/** @param {Error} error @param {string} url Of the module that threw it. */
function explainMissingVariable(error, url) {
  const name = COMMONJS_VARIABLE.exec(error.message)?.[1];
  if (name === undefined) return;
  let message = `${name} is not defined in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  const path = pathOf(url);
  if (path?.endsWith('.js') && packageType(path) === 'module') {
    message += `\nThis file is being treated as an ES module because it has a '.js' file extension and '${packageFile(path)}' `;
    message += `contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`;
  }
  Reflect.set(error, 'message', message);
}

module.exports = { explainMissingVariable };
