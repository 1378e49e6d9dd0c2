// One name or value of application/x-www-form-urlencoded text. Most need no change, and that is found without calling C.
'use strict';
const { encode, decodeToString, constants } = binding('url');

/** @param {string} text @returns {string} */
function decodeField(text) {
  const spaced = text.indexOf('+') < 0 ? text : text.replace(/\+/g, ' ');
  if (spaced.indexOf('%') < 0) return spaced;
  try {
    return decodeURIComponent(spaced);
  } catch {
    return decodeToString(spaced);
  }
}

/** @param {string} text @returns {string} */
const encodeField = (text) => (/[^\w*.-]/.test(text) ? encode(text, constants.PERCENT_FORM) : text);

module.exports = { decodeField, encodeField };
