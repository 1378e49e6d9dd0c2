// What this runtime can do, as programs ask `process` about it.
'use strict';
const { missing } = require('../../runtime/missing.js');
const process = require('process');

/** @param {unknown} [path] */
function loadEnvFile(path = '.env') {
  const variables = require('../util/read-env-file.js')(path);
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
}

/** As in Node, `has` takes a flag with or without its hyphens and its value. */
function allowedFlags() {
  const { allowedInEnvironment, nameAt } = binding('options');
  const flags = new Set();
  for (let at = 0, name; (name = nameAt(at)); at++) if (allowedInEnvironment(name)) flags.add(name);
  /** @param {unknown} flag */
  const has = (flag) =>
    typeof flag === 'string' &&
    (flag[0] === '-'
      ? allowedInEnvironment(flag.split('=')[0])
      : allowedInEnvironment(`--${flag}`) || allowedInEnvironment(`-${flag}`));
  return Object.freeze(Object.defineProperty(flags, 'has', { value: has }));
}

module.exports = {
  features: {
    inspector: false,
    debug: false,
    uv: true,
    ipv6: true,
    tls_alpn: true,
    tls_sni: true,
    tls_ocsp: false,
    tls: true,
    openssl_is_boringssl: false,
    cached_builtins: false,
    require_module: true,
    typescript: 'strip',
  },
  config: Object.freeze({
    target_defaults: { default_configuration: 'Release' },
    variables: {
      host_arch: process.arch,
      target_arch: process.arch,
      v8_enable_i18n_support: 1,
      node_shared_openssl: true,
      node_use_openssl: true,
      napi_build_version: process.versions.napi,
    },
  }),
  allowedNodeEnvironmentFlags: allowedFlags(),
  loadEnvFile,
  ...missing('process', 'binding execve'),
  report: { getReport: () => require('./report.js').getReport(), ...missing('process.report', 'writeReport') },
  finalization: missing('process.finalization', 'register registerBeforeExit unregister'),
};
