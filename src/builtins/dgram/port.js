// The life of a UDP socket: binding, connecting, sending and closing. index.js gives it Node's shape.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { validateAbortSignal, validateFunction, validateUint32 } = require('../../runtime/validate.js');
const { takeBytes } = require('../net/handle.js');
const { isIP } = require('../net/ip.js');
const { addressError, errors, netError, syscallError } = require('../net/support.js');
const native = binding('udp');
const { UDP_IPV6_ONLY, UDP_REUSE_ADDRESS, UDP_REUSE_PORT, UV_EAGAIN, UV_ENOTSOCK } = native.constants;

const kPort = Symbol('port');

/** @param {any} list @param {string} name */
function checkedBlockList(list, name) {
  if (!list || require('net').BlockList.isBlockList(list)) return list || undefined;
  throw errors().invalidArgType(name, 'net.BlockList', list);
}

/** @param {string} ip */
const blocked = (ip) => netError('ERR_IP_BLOCKED', `IP(${ip}) is blocked by net.BlockList`);

class Port {
  /** @type {'unbound' | 'binding' | 'bound'} */
  bindState = 'unbound';
  /** @type {'disconnected' | 'connecting' | 'connected'} */
  connectState = 'disconnected';
  /** @type {(() => void)[]} What was asked for while the socket was binding. */
  waiting = [];
  closesOnceBound = false;

  /** @param {any} socket The emitter. @param {any} options */
  constructor(socket, options) {
    const { type, lookup, recvBufferSize, sendBufferSize, signal } = options;
    if (lookup !== undefined) validateFunction(lookup, 'lookup');
    if (type !== 'udp4' && type !== 'udp6') {
      throw netError('ERR_SOCKET_BAD_TYPE', 'Bad socket type specified. Valid types are: udp4, udp6', TypeError);
    }
    if (recvBufferSize) validateUint32(recvBufferSize, 'options.recvBufferSize');
    if (sendBufferSize) validateUint32(sendBufferSize, 'options.sendBufferSize');
    validateAbortSignal(signal, 'options.signal');
    this.socket = socket;
    this.family = type === 'udp4' ? 4 : 6;
    this.lookup = lookup;
    this.recvBufferSize = recvBufferSize;
    this.sendBufferSize = sendBufferSize;
    this.receiveBlockList = checkedBlockList(options.receiveBlockList, 'options.receiveBlockList');
    this.sendBlockList = checkedBlockList(options.sendBlockList, 'options.sendBlockList');
    this.bindFlags =
      (options.reuseAddr ? UDP_REUSE_ADDRESS : 0) |
      (options.reusePort ? UDP_REUSE_PORT : 0) |
      (options.ipv6Only ? UDP_IPV6_ONLY : 0);
    /** @type {object | null} */
    this.handle = native.create(this.family === 6);
    if (signal) this.closeOnAbort(signal);
  }

  /** @param {any} signal */
  closeOnAbort(signal) {
    const close = () => this.handle && this.close();
    if (signal.aborted) return void close();
    const subscription = require('events').addAbortListener(signal, close);
    this.socket.once('close', () => subscription[Symbol.dispose]());
  }

  openHandle() {
    if (!this.handle) throw netError('ERR_SOCKET_DGRAM_NOT_RUNNING', 'Not running');
    return this.handle;
  }

  get anyAddress() {
    return this.family === 4 ? '0.0.0.0' : '::';
  }

  get loopback() {
    return this.family === 4 ? '127.0.0.1' : '::1';
  }

  /** Never calls back once the socket has closed. @param {string} host @param {(error: any, ip: string) => void} callback */
  resolve(host, callback) {
    (this.lookup ?? require('dns').lookup)(host, this.family, (/** @type {unknown} */ error, /** @type {string} */ ip) => {
      if (this.handle) callback(error, ip);
    });
  }

  /** @param {any} error @param {Function | undefined} callback */
  report(error, callback) {
    if (callback) nextTick(callback, error);
    else nextTick(() => this.socket.emit('error', error));
  }

  /** @param {number} offered @param {string} address @param {number} port */
  onDatagram(offered, address, port) {
    if (offered < 0) return void this.socket.emit('error', syscallError(offered, 'recvmsg'));
    const message = takeBytes(offered);
    const family = this.family === 4 ? 'IPv4' : 'IPv6';
    if (this.receiveBlockList?.check(address, family.toLowerCase())) return;
    this.socket.emit('message', message, { address, family, port, size: message.length });
  }

  startListening() {
    native.startReceiving(this.handle, this.onDatagram.bind(this));
    this.bindState = 'bound';
    if (this.recvBufferSize) this.socket.setRecvBufferSize(this.recvBufferSize);
    if (this.sendBufferSize) this.socket.setSendBufferSize(this.sendBufferSize);
  }

  announceListening() {
    if (!this.handle) return;
    const actions = this.waiting.splice(0);
    this.socket.emit('listening');
    for (const action of actions) if (this.handle) action();
    if (this.closesOnceBound && this.handle) this.close();
  }

  /** @param {string} ip @param {number} port @returns {Error | undefined} */
  bindNow(ip, port) {
    const status = native.bind(this.handle, ip, port, this.bindFlags);
    if (status < 0) return addressError(status, 'bind', ip, port);
    this.startListening();
  }

  /** @param {number} fd */
  adopt(fd) {
    const status = native.adopt(this.handle, fd);
    if (status === UV_ENOTSOCK) throw netError('ERR_INVALID_FD_TYPE', 'Unsupported fd type: not UDP', TypeError);
    if (status < 0) throw syscallError(status, 'open');
    this.startListening();
    this.announceListening();
  }

  /** @param {Error | undefined} error */
  finishBinding(error) {
    if (!error) return this.announceListening();
    this.bindState = 'unbound';
    this.waiting = [];
    if (this.closesOnceBound) this.close();
    this.socket.emit('error', error);
  }

  /** @param {string} host @param {number} port @param {boolean} exclusive */
  bind(host, port, exclusive) {
    this.bindState = 'binding';
    // A cluster worker gets its socket from the primary.
    const worker = exclusive || this.bindFlags & UDP_REUSE_PORT ? undefined : require.loaded('builtins/cluster/member');
    this.resolve(host, (failure, ip) => {
      if (failure || !worker) return this.finishBinding(failure ?? this.bindNow(ip, port));
      const place = { udp: this.family, address: ip, port, flags: this.bindFlags };
      worker.acquireUdp(this.socket, place, (/** @type {number} */ fd) =>
        fd < 0 ? this.finishBinding(addressError(fd, 'bind', ip, port)) : this.adopt(fd),
      );
    });
  }

  /** Binds to any port first, if need be. @param {() => void} action */
  whenBound(action) {
    if (this.bindState === 'bound') return action();
    this.waiting.push(action);
    if (this.bindState === 'unbound') this.socket.bind({ port: 0, exclusive: true });
  }

  /** @param {string} ip @param {number} port @returns {Error | undefined} */
  connectNow(ip, port, host = ip) {
    if (this.sendBlockList?.check(ip, `ipv${this.family}`)) return blocked(ip);
    const status = native.connect(this.handle, ip, port);
    if (status < 0) return addressError(status, 'connect', host, port);
    this.connectState = 'connected';
    nextTick(() => this.socket.emit('connect'));
  }

  /** @param {string} host @param {number} port @param {Function | undefined} callback */
  connect(host, port, callback) {
    this.connectState = 'connecting';
    if (callback) this.socket.once('connect', callback);
    this.whenBound(() =>
      this.resolve(host, (failure, ip) => {
        const error = failure ?? this.connectNow(ip, port, host);
        if (!error) return;
        this.connectState = 'disconnected';
        if (callback) this.socket.removeListener('connect', callback);
        this.report(error, callback);
      }),
    );
  }

  /**
   * @param {string | ArrayBufferView} data
   * @param {string | undefined} host Undefined on a connected socket.
   * @param {number | undefined} port
   * @param {Function | undefined} callback
   */
  send(data, host, port, callback) {
    if (this.bindState !== 'bound') this.whenBound(() => this.send(data, host, port, callback));
    else if (host === undefined || (!this.lookup && isIP(host))) this.transmit(data, host, port, host, callback);
    else
      this.resolve(host, (error, ip) => (error ? this.report(error, callback) : this.transmit(data, ip, port, host, callback)));
  }

  /**
   * As in Node, only a callback hears that the system refused a datagram.
   * @param {string | ArrayBufferView} data @param {string | undefined} ip @param {number | undefined} port
   * @param {string | undefined} host @param {Function | undefined} callback
   */
  transmit(data, ip, port, host, callback) {
    if (ip && this.sendBlockList?.check(ip, `ipv${this.family}`)) return void (callback && nextTick(callback, blocked(ip)));
    /** @param {number} result */
    const done = (result) => {
      if (result < 0) callback?.(addressError(result, 'send', /** @type {string} */ (host), port));
      else callback?.(null, require('buffer').Buffer.byteLength(data));
    };
    const result = native.send(this.handle, ip, port, data, undefined);
    if (result !== UV_EAGAIN) return void (callback && nextTick(done, result));
    const status = native.send(this.handle, ip, port, data, done);
    if (status < 0) nextTick(done, status);
  }

  /** What waits for the bind goes first. */
  close() {
    if (this.waiting.length > 0) return void (this.closesOnceBound = true);
    native.close(this.openHandle());
    this.handle = null;
    nextTick(() => this.socket.emit('close'));
  }
}

module.exports = { Port, kPort };
