// The two Resolver classes, and the functions of the default resolver, which they share.
'use strict';
const { invalidArgValue } = require('../../runtime/errors.js');
const { validateFunction, validateString } = require('../../runtime/validate.js');
const { isIP } = require('../net/ip.js');
const { Client } = require('./client.js');
const { codes, dnsError } = require('./errors.js');
const { checkName } = require('./lookup.js');
const { RECORDS, shapeAnswers } = require('./records.js');

const UV_EINVAL = -22;
const kClient = Symbol('client');

/** @typedef {(error: Error | null, result?: unknown) => void} Callback */
/** @typedef {(client: InstanceType<typeof Client>, name: string, options: any, callback: Callback) => void} Query */

/** @param {string} record A key of RECORDS. @returns {Query} */
function queryFor(record) {
  const syscall = `query${record[0]}${record.slice(1).toLowerCase()}`;
  return (client, name, options, callback) => {
    const wantsTtl = Boolean(options?.ttl);
    client.ask(name, RECORDS[record].type, (code, answers) => {
      const result = code ? undefined : shapeAnswers(record, answers, wantsTtl);
      if (result === undefined) callback(dnsError(code ?? codes.NODATA, syscall, name));
      else callback(null, result);
    });
  };
}

/** @type {Query} */
function reverse(client, ip, _options, callback) {
  if (!isIP(ip)) throw dnsError(UV_EINVAL, 'getHostByAddr', ip);
  client.ask(ip, undefined, (code, answers) =>
    code ? callback(dnsError(code, 'getHostByAddr', ip)) : callback(null, shapeAnswers('PTR', answers, false)),
  );
}

/** @param {any} rrtype @returns {string} */
function methodFor(rrtype) {
  validateString(rrtype, 'rrtype');
  if (!Object.hasOwn(RECORDS, rrtype)) throw invalidArgValue('rrtype', rrtype);
  return `resolve${RECORDS[rrtype].method}`;
}

class ResolverBase {
  /** @param {unknown} [options] */
  constructor(options) {
    this[kClient] = new Client(options);
  }

  cancel() {
    this[kClient].cancel();
  }

  getServers() {
    return this[kClient].getServers();
  }

  /** @param {string[]} servers */
  setServers(servers) {
    this[kClient].setServers(servers);
  }

  /** @param {string} ipv4 @param {string} [ipv6] */
  setLocalAddress(ipv4, ipv6) {
    this[kClient].setLocalAddress(ipv4, ipv6);
  }
}

/** @type {Record<string, Function> & ThisType<any>} */
const callbackMethods = {
  /** @param {string} hostname @param {any} rrtype @param {Callback} [callback] */
  resolve(hostname, rrtype, callback) {
    if (typeof rrtype === 'function') [rrtype, callback] = ['A', rrtype];
    return callbackMethods[methodFor(rrtype)].call(this, hostname, callback);
  },
};

/** @type {Record<string, Function> & ThisType<any>} */
const promiseMethods = {
  /** @param {string} hostname */
  resolve(hostname, rrtype = 'A') {
    return promiseMethods[methodFor(rrtype)].call(this, hostname);
  },
};

/** @param {string} method @param {Query} query */
function defineQuery(method, query) {
  /** @this {ResolverBase} @param {string} name @param {any[]} rest Options, if any, and the callback. */
  callbackMethods[method] = function (name, ...rest) {
    const [options, callback] = rest.length > 1 ? rest : [undefined, rest[0]];
    checkName(name, 'name');
    validateFunction(callback, 'callback');
    query(this[kClient], name, options, callback);
    return {};
  };
  /** @this {ResolverBase} @param {string} name @param {unknown} [options] */
  promiseMethods[method] = function (name, options) {
    checkName(name, 'name');
    return new Promise((resolve, reject) => {
      query(this[kClient], name, options, (error, result) => (error ? reject(error) : resolve(result)));
    });
  };
}

for (const [record, { method }] of Object.entries(RECORDS)) defineQuery(`resolve${method}`, queryFor(record));
defineQuery('reverse', reverse);

const defaultResolver = new ResolverBase();

/** Queries that are open keep the servers they had. @param {string[]} servers */
function setServers(servers) {
  const client = new Client();
  client.setServers(servers);
  defaultResolver[kClient] = client;
}

/** @param {Record<string, Function>} methods @returns What node:dns or node:dns/promises exports for them. */
function exportsFor(methods) {
  class Resolver extends ResolverBase {}
  Object.assign(Resolver.prototype, methods);
  const bound = Object.entries(methods).map(([name, method]) => [name, method.bind(defaultResolver)]);
  return { Resolver, setServers, getServers: () => defaultResolver.getServers(), ...codes, ...Object.fromEntries(bound) };
}

module.exports = { callbacks: exportsFor(callbackMethods), promises: exportsFor(promiseMethods) };
