'use strict';
const assert = require('node:assert');
const { hash } = require('node:crypto');
const { on, once } = require('node:events');
const http = require('node:http');
const zlib = require('node:zlib');
const { listen } = require('../fetch/servers.js');
const { run } = require('../support.js');

const frame = (first, payload = '') => Buffer.concat([Buffer.of(first, Buffer.byteLength(payload)), Buffer.from(payload)]);

// The client's short frames, as "first byte:payload".
async function* framesFrom(socket) {
  let held = Buffer.alloc(0);
  for await (const data of socket) {
    held = Buffer.concat([held, data]);
    for (let end; held.length >= (end = 6 + (held[1] & 127)); held = held.subarray(end)) {
      const payload = held.subarray(6, end).map((byte, at) => byte ^ held[2 + (at % 4)]);
      yield `${held[0].toString(16)}:${payload.toString('latin1')}`;
    }
  }
}

run(async () => {
  const server = http.createServer();
  const url = await listen(server, 'ws');

  async function connect({ fields = '', first = Buffer.alloc(0), protocols } = {}) {
    const client = new WebSocket(url, protocols);
    const events = [];
    client.onopen = client.onerror = ({ type }) => events.push(type);
    const closed = new Promise((resolve) => {
      client.onclose = ({ code, reason, wasClean }) => resolve([...events, code, reason, wasClean].join());
    });
    const [request, socket] = await once(server, 'upgrade');
    const accept = hash('sha1', `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, 'base64');
    const head = `HTTP/1.1 101 OK\r\nupgrade: WebSocket\r\nconnection: Upgrade\r\nsec-websocket-accept: ${accept}\r\n${fields}\r\n`;
    socket.ref().write(Buffer.concat([Buffer.from(head), first]));
    const frames = framesFrom(socket);
    const messages = on(client, 'message');
    const nextMessage = async () => (await messages.next()).value[0].data;
    return { client, socket, closed, nextMessage, nextFrame: async () => (await frames.next()).value };
  }

  {
    const { client, socket, closed, nextMessage, nextFrame } = await connect({
      protocols: ['a', 'b'],
      fields: 'sec-websocket-protocol: b\r\n',
      first: Buffer.concat([frame(0x01, 'with the '), frame(0x89, 'ping'), frame(0x80, 'handshake'), frame(0x82, 'blob')]),
    });
    assert.throws(() => client.send('early'), { name: 'InvalidStateError' });
    assert.strictEqual(await nextMessage(), 'with the handshake');
    assert.strictEqual(await (await nextMessage()).text(), 'blob');
    assert.strictEqual(client.protocol, 'b');
    client.binaryType = 'arraybuffer';
    socket.write(frame(0x82, 'A'));
    assert.deepStrictEqual(await nextMessage(), Uint8Array.of(65).buffer);

    const reused = Buffer.from('third');
    for (const data of [new Blob(['first']), 'second', reused]) client.send(data);
    reused.fill(0);
    assert.throws(() => client.close(1001), { name: 'InvalidAccessError' });
    client.close(1000, 'bye');
    for (const sent of ['8a:ping', '82:first', '81:second', '82:third', '88:\x03\xe8bye'])
      assert.strictEqual(await nextFrame(), sent);
    socket.end(frame(0x88, Buffer.from('\x03\xe8bye', 'latin1')));
    assert.strictEqual(await closed, 'open,1000,bye,true');
  }
  {
    const { socket, closed, nextMessage } = await connect({ fields: 'sec-websocket-extensions: permessage-deflate\r\n' });
    const packed = zlib.deflateRawSync('é'.repeat(999), { finishFlush: zlib.constants.Z_SYNC_FLUSH }).subarray(0, -4);
    socket.end(Buffer.concat([frame(0xc1, packed), frame(0xc1, packed)]));
    for (let i = 0; i < 2; i++) assert.strictEqual(await nextMessage(), 'é'.repeat(999));
    assert.strictEqual(await closed, 'open,error,1006,,false');
    socket.destroy();
  }
  {
    const { socket, closed, nextFrame } = await connect({ first: frame(0x81, Buffer.of(0xff)) });
    assert.strictEqual(await nextFrame(), '88:\x03\xefInvalid UTF-8');
    assert.strictEqual(await closed, 'open,error,1006,,false');
    socket.destroy();
  }
  for (const fields of [
    'sec-websocket-accept: twice\r\n',
    'sec-websocket-protocol: x\r\n',
    'sec-websocket-extensions: x\r\n',
  ]) {
    const { socket, closed } = await connect({ fields });
    assert.strictEqual(await closed, 'error,1006,,false');
    socket.destroy();
  }

  const abandoned = new WebSocket(url);
  abandoned.close();
  assert.strictEqual(abandoned.readyState, WebSocket.CLOSING);
  assert.strictEqual((await once(abandoned, 'close'))[0].code, 1006);
});
