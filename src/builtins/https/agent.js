// https.Agent: an http.Agent that connects with TLS, keeps connections with different options apart, and resumes sessions.
'use strict';
const { Agent: HttpAgent, GLOBAL_OPTIONS } = require('../http/agent.js');
const { defineMembers, inherit, normalizeArgs } = require('../net/support.js');

const MOST_SESSIONS = 100;
const kSessions = Symbol('sessions');

/** @type {WeakMap<object, number>} Numbers for what a name cannot spell out. */
const identities = new WeakMap();
let lastIdentity = 0;

/** @param {object} value */
function identityOf(value) {
  if (!identities.has(value)) identities.set(value, ++lastIdentity);
  return identities.get(value);
}

/** @param {any} value @returns {string} Keys and PFX bundles may be listed with their passphrases. */
function spell(value) {
  if (Array.isArray(value)) return value.map(spell).join();
  if (typeof value !== 'object' || value === null) return `${value ?? ''}`;
  if (ArrayBuffer.isView(value)) return require('../crypto/data.js').viewOf(value).toString('latin1');
  return `${spell(value.pem ?? value.buf)}:${spell(value.passphrase)}`;
}

/** @this {any} @param {any} [options] @returns {any} */
function Agent(options) {
  if (!(this instanceof Agent)) return new /** @type {any} */ (Agent)(options);
  const self = /** @type {any} */ (this);
  HttpAgent.call(self, options);
  self.defaultPort = options?.defaultPort ?? 443;
  self.protocol = options?.protocol ?? 'https:';
  self.maxCachedSessions = self.options.maxCachedSessions ?? MOST_SESSIONS;
}
inherit(Agent, HttpAgent);

defineMembers(Agent.prototype, {
  /** @param {any[]} args */
  createConnection(...args) {
    const extra = args.slice(1, 3).find((arg) => typeof arg === 'object');
    const options = { ...extra, ...normalizeArgs(args)[0] };
    const { _agentKey: key } = options;
    const socket = require('../tls/index.js').connect({ session: key && this._getSession(key), ...options });
    if (key && this.maxCachedSessions > 0) {
      socket.on('session', (/** @type {unknown} */ session) => this._cacheSession(key, session));
      socket.once('close', (/** @type {boolean} */ hadError) => hadError && this._evictSession(key));
    }
    if (this.listenerCount('keylog') > 0)
      socket.on('keylog', (/** @type {unknown} */ line) => this.emit('keylog', line, socket));
    return socket;
  },

  getName(options = /** @type {any} */ ({})) {
    const { ca, cert, clientCertEngine, ciphers, key, pfx, rejectUnauthorized, servername, host, minVersion, maxVersion } =
      options;
    const { secureProtocol, crl, honorCipherOrder, ecdhCurve, dhparam, secureOptions, sessionIdContext, sigalgs } = options;
    // prettier-ignore
    const parts = [
      ca, cert, clientCertEngine, ciphers, key, pfx, rejectUnauthorized, servername === host ? '' : servername, minVersion,
      maxVersion, secureProtocol, crl, honorCipherOrder, ecdhCurve, dhparam, secureOptions, sessionIdContext,
      sigalgs && JSON.stringify(sigalgs), options.privateKeyIdentifier, options.privateKeyEngine,
    ];
    // A connection that one request's checks accepted says nothing of another's.
    for (const name of ['checkServerIdentity', 'secureContext']) {
      const value = options[name];
      if (Object(value) === value && value !== this.options?.[name]) parts.push(`${name}=${identityOf(value)}`);
    }
    if (options.allowPartialTrustChain) parts.push('partial');
    return `${HttpAgent.prototype.getName.call(this, options)}:${parts.map(spell).join(':')}`;
  },

  /** @param {string} key */
  _getSession(key) {
    return this[kSessions]?.get(key);
  },

  /** @param {string} key @param {unknown} session */
  _cacheSession(key, session) {
    // Packages copy these methods to agents of their own, whose constructors know nothing of the map.
    const sessions = (this[kSessions] ??= new Map());
    sessions.set(key, session);
    if (sessions.size > this.maxCachedSessions) sessions.delete(sessions.keys().next().value);
  },

  /** @param {string} key */
  _evictSession(key) {
    this[kSessions]?.delete(key);
  },
});

module.exports = { Agent, globalAgent: new /** @type {any} */ (Agent)(GLOBAL_OPTIONS) };
