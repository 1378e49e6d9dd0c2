// Tells the monitor which HTTP request each callback serves.
'use strict';
const { noteRequest } = binding('loop');

const hooks = {
  /** @type {((number: number, response: any) => void) | undefined} */
  onRequest: undefined,
};

require('diagnostics_channel').subscribe('http.server.request.start', (/** @type {any} */ { request, response }) => {
  const number = noteRequest(request.method, request.url);
  hooks.onRequest?.(number, response);
});

module.exports = hooks;
