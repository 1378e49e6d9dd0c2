// A request's `integrity` option, by the Subresource Integrity standard.
'use strict';
const { Body } = require('./body.js');
const { fetchFailed } = require('./causes.js');

/** Reads the whole body, and throws unless it has one of the strongest digests listed.
 * @param {import('./response.js').ResponseState} response @param {string} integrity */
async function checkIntegrity(response, integrity) {
  const listed = Array.from(integrity.matchAll(/(?<!\S)(sha(?:256|384|512))-([^\s?]*)/gi), ([, name, digest]) => ({
    algorithm: name.toLowerCase(),
    digest: require('buffer').Buffer.from(digest, 'base64'),
  }));
  const strongest = listed.reduce((best, { algorithm }) => (algorithm > best ? algorithm : best), '');
  if (strongest === '') return;
  const bytes = (await response.body?.bytes()) ?? new Uint8Array();
  const actual = require('crypto').createHash(strongest).update(bytes).digest();
  if (!listed.some(({ digest }) => digest.equals(actual))) throw fetchFailed(new Error('integrity mismatch'));
  response.body &&= new Body({ content: [bytes] });
}

module.exports = { checkIntegrity };
