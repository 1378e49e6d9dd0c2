// Opens a connection with net or tls, which look the host up, try its addresses and verify it. C then takes it over.
'use strict';
const { clearTimeout, setTimeout } = require('timers');

const CONNECT_TIMEOUT_MS = 10000;

/**
 * @param {import('../url/url.js').URL} url
 * @param {(error?: Error) => void} done Called once, unless the socket is destroyed first.
 * @returns {any} The socket.
 */
function dial({ protocol, hostname, port }, done) {
  const isSecure = protocol === 'https:';
  const host = hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;
  const options = { host, port: Number(port || (isSecure ? 443 : 80)) };
  const net = require('net');
  const socket = isSecure
    ? require('tls').connect({ ...options, servername: net.isIP(host) ? undefined : host, ALPNProtocols: ['http/1.1'] })
    : net.connect(options);
  const giveUp = () => {
    const message = `Connect Timeout Error (attempted address: ${hostname}:${options.port}, timeout: ${CONNECT_TIMEOUT_MS}ms)`;
    socket.destroy(require('./causes.js').causeOf('UND_ERR_CONNECT_TIMEOUT', message));
  };
  const timer = setTimeout(giveUp, CONNECT_TIMEOUT_MS).unref();
  /** @type {typeof done | undefined} Dropped, so that a pooled connection does not keep its first request. */
  let waiter = done;
  const settle = (/** @type {Error | undefined} */ error) => {
    const notify = waiter;
    waiter = undefined;
    clearTimeout(timer);
    notify?.(error);
  };
  socket.setNoDelay(true).setKeepAlive(true, 60000).pause();
  return socket.on('error', settle).once(isSecure ? 'secureConnect' : 'connect', settle);
}

module.exports = { dial };
