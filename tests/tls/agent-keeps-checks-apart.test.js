// A connection or a session that passed one request's checks is not lent to a request with stricter ones.
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const https = require('node:https');
const { run } = require('../support.js');
const { authority, listen } = require('./support.js');

const { ca, issue } = authority();

run(async () => {
  const address = await listen(https.createServer(issue('server.test'), (request, response) => response.end()));
  for (const keepAlive of [true, false]) {
    const agent = new https.Agent({ keepAlive });
    const get = async (options) => (await once(https.get({ ...address, agent, ...options }), 'response'))[0].toArray();
    await get({ ca });
    await assert.rejects(get({ ca, checkServerIdentity: () => new Error('pinned') }), /pinned/);
    await get({ rejectUnauthorized: false });
    await assert.rejects(get({}), { code: 'UNABLE_TO_VERIFY_LEAF_SIGNATURE' });
    await get({ ca, servername: 'other.test', checkServerIdentity() {} });
    await assert.rejects(get({ ca, servername: 'other.test' }), { code: 'ERR_TLS_CERT_ALTNAME_INVALID' });
    agent.destroy();
  }
});
