'use strict';
const process = require('process');
const { illegalConstructor } = require('../../runtime/errors.js');
const { defineInterface } = require('./interface.js');

class Navigator {
  constructor() {
    throw illegalConstructor();
  }

  get hardwareConcurrency() {
    return require('os').availableParallelism();
  }
  get language() {
    return new Intl.Collator().resolvedOptions().locale;
  }
  get languages() {
    return (languages ??= Object.freeze([navigator.language]));
  }
  // Packages read this to choose their code for Node.
  get userAgent() {
    return `Node.js/${parseInt(process.versions.node)}`;
  }
  get platform() {
    return `${require('os').type()} ${require('os').machine()}`;
  }
}
defineInterface(Navigator);

/** @type {readonly string[] | undefined} */
let languages;
/** @type {Navigator} */
const navigator = Object.create(Navigator.prototype);

module.exports = { Navigator, navigator };
