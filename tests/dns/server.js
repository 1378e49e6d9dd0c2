// A DNS server on loopback, and a Resolver that asks only it.
'use strict';
const dgram = require('node:dgram');
const { Resolver } = require('node:dns/promises');
const { once } = require('node:events');

const u16 = (number) => Buffer.of(number >> 8, number);
const u32 = (number) => Buffer.concat([u16(number >>> 16), u16(number)]);
const counted = (text) => Buffer.concat([Buffer.of(text.length), Buffer.from(text, 'latin1')]);
const name = (text) => Buffer.concat([...text.split('.').map(counted), Buffer.of(0)]);
const QUESTION_NAME = u16(0xc00c);

function record(type, ...fields) {
  const data = Buffer.concat(fields);
  return Buffer.concat([QUESTION_NAME, u16(type), u16(1), u32(60), u16(data.length), data]);
}

// `respond(question)` gives the records, a response code, or undefined for silence.
async function startServer(respond, options) {
  const server = dgram.createSocket('udp4', (query, client) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    const answer = respond(question);
    if (answer === undefined) return;
    const [code, records] = Array.isArray(answer) ? [0, answer] : [answer, []];
    const header = [query.subarray(0, 2), u16(0x8180 | code), u16(1), u16(records.length), u32(0)];
    server.send([...header, question, ...records], client.port, client.address);
  });
  await once(server.bind(0, '127.0.0.1').unref(), 'listening');
  const resolver = new Resolver(options);
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  return resolver;
}

module.exports = { QUESTION_NAME, counted, name, record, startServer, u16, u32 };
