// The builtins that a program can require.
'use strict';

const builtinModules = [
  'assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns',
  'dns/promises domain events fs fs/promises http http2 https inspector inspector/promises module net os path path/posix',
  'path/win32 perf_hooks process punycode querystring readline readline/promises repl stream stream/consumers stream/promises',
  'stream/web string_decoder sys timers timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib',
  '_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server',
  'node:sea node:sqlite node:test node:test/reporters',
]
  .join(' ')
  .split(' ');
const names = new Set(builtinModules).add('gyre:pool').add('gyre:loop');

/**
 * @param {unknown} request
 * @returns {string | undefined} The name under builtins/, if the request is for a builtin.
 */
function builtinName(request) {
  if (typeof request !== 'string') return undefined;
  const bare = request.startsWith('node:') ? request.slice(5) : request;
  if (bare.includes(':') ? bare !== request || !names.has(bare) : !names.has(request) && !names.has(bare)) return undefined;
  return bare.replace('gyre:', '');
}

module.exports = { builtinModules, builtinName };
