// process.report. Packages with native code read it to learn which C library they are on.
'use strict';
const process = require('process');

function getReport() {
  const os = require('os');
  const mapped = require('fs').readFileSync('/proc/self/maps', 'utf8');
  return {
    header: {
      event: 'JavaScript API',
      trigger: 'GetReport',
      dumpEventTime: new Date().toISOString(),
      processId: process.pid,
      cwd: process.cwd(),
      commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
      nodejsVersion: process.version,
      glibcVersionRuntime: binding('usage').glibcVersion(),
      arch: process.arch,
      platform: process.platform,
      componentVersions: { ...process.versions },
      osName: os.type(),
      osRelease: os.release(),
      osVersion: os.version(),
      osMachine: os.machine(),
      host: os.hostname(),
    },
    sharedObjects: [...new Set(mapped.match(/\/.*\.so(?:\.[\d.]+)?$/gm))],
  };
}

module.exports = { getReport };
