// One connection to a server: pairs requests with responses, and sends those in order.
'use strict';
const { Buffer } = require('buffer');
const { nextTick } = require('../../runtime/dispatch.js');
const { kTimer } = require('../net/socket.js');
const { netError, watchedChannel } = require('../net/support.js');
const { abortRequest, completeMessage, dispose } = require('./incoming.js');
const { kSender, kUnique } = require('./outgoing.js');
const { Reader, methodNames } = require('./reader.js');
const { closeResponse } = require('./response.js');
const { kConnection } = require('./sender.js');
const { STATUS_CODES } = require('./status-codes.js');
const native = binding('http_reader');
const { HTTP_KEEP_ALIVE, HTTP_UPGRADE, HTTP_HAS_BODY, HTTP_HAS_LENGTH, HTTP_HAS_HOST, HTTP_HAS_EXPECT } = native.constants;

/** On a server: its message classes, their options, and its connections. */
const kServing = Symbol('serving');
const startedRequests = watchedChannel('http.server.request.start');
const finishedResponses = watchedChannel('http.server.response.finish');

/** @type {Record<string, number | undefined>} */
const STATUS_BY_ERROR = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };
/** What an empty piece counts as, since it may have a head to send. */
const LEAST_QUEUED = 64;
const MOST_WAITING = 16 * 1024;

/** @param {any} socket */
const endAndClose = (socket) => (typeof socket.destroySoon === 'function' ? socket.destroySoon() : socket.end());

function refuseEncoding() {
  throw netError('ERR_HTTP_SOCKET_ENCODING', 'Changing the socket encoding is not allowed per RFC7230 Section 3.');
}

class ServerConnection extends Reader {
  /** @param {any} server @param {any} socket */
  constructor(server, socket) {
    super(socket, false);
    this.server = server;
    this.serving = server[kServing];
    /** @type {any} The response whose turn it is. */
    this.current = null;
    /** @type {any[] | null} Those after it. */
    this.waiting = null;
    this.queuedBytes = 0;
    this.requestCount = 0;
    /** @type {'' | 'announced' | 'due'} Whether the request being read takes the socket with it. */
    this.upgrade = '';
    this.isResting = false;
    this.hasFailed = false;
    this.serving.connections.add(this);
    this.prepare(server, false);
    native.limit(this.native, Number(server.headersTimeout), Number(server.requestTimeout), this.mostFields);
    if (server.timeout) socket.setTimeout?.(server.timeout);
    socket.setEncoding = refuseEncoding;
    socket._paused = false;
    socket.resume?.();
  }

  get isIdle() {
    const { incoming, current } = this;
    const isAnswered = current === null || (current.finished && current.writableLength === 0);
    return native.isIdle(this.native) && (incoming?.complete ?? true) && this.waiting === null && isAnswered;
  }

  /** @param {string} url @param {number} method */
  createMessage(url, method) {
    const request = new this.serving.IncomingMessage(this.socket);
    request.url = url;
    request.method = methodNames[method];
    if (this.server.joinDuplicateHeaders) request.joinDuplicateHeaders = true;
    return request;
  }

  /** @param {any} request @param {number} flags */
  onHead(request, flags) {
    const { server, socket, serving } = this;
    request.upgrade = (flags & HTTP_UPGRADE) !== 0;
    if (request.upgrade && this.startUpgrade(request, flags)) return;
    if (this.isResting && server.timeout) socket.setTimeout?.(server.timeout);
    this.isResting = false;
    this.requestCount++;

    const response = new serving.ServerResponse(request, serving.responseOptions);
    response[kConnection] = this;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response.shouldKeepAlive = (flags & HTTP_KEEP_ALIVE) !== 0;
    if (serving.unique !== null) response[kUnique] = serving.unique;
    if (serving.optimizeEmptyRequests && !(flags & (HTTP_HAS_BODY | HTTP_HAS_LENGTH))) {
      completeMessage(request, undefined);
      dispose(request);
    }
    startedRequests()?.publish({ request, response, socket, server });
    if (this.current === null) {
      this.current = response;
      response.assignSocket(socket);
    } else {
      const count = (this.waiting ??= []).push(response);
      if (count > MOST_WAITING || this.queuedBytes > socket.writableHighWaterMark) this.holdBack();
    }

    const isPlain = (flags & (HTTP_HAS_HOST | HTTP_HAS_EXPECT)) === HTTP_HAS_HOST && !(server.maxRequestsPerSocket > 0);
    if (isPlain || request.httpVersion !== '1.1' || !this.answerSpecially(request, response, flags)) {
      server.emit('request', request, response);
    }
  }

  /** @param {any} request @param {any} response @param {number} flags @returns {boolean} Whether it has been dealt with. */
  answerSpecially(request, response, flags) {
    const { server } = this;
    const most = server.maxRequestsPerSocket;
    if (most > 0) {
      response._maxRequestsPerSocket = most;
      response.maxRequestsOnConnectionReached = this.requestCount >= most;
    }
    if (server.requireHostHeader && !(flags & HTTP_HAS_HOST)) response.writeHead(400, ['Connection', 'close']).end();
    else if (most > 0 && this.requestCount > most) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (!(flags & HTTP_HAS_EXPECT)) return false;
    else if (/\b100-continue\b/i.test(request.headers.expect)) {
      response._expect_continue = true;
      if (server.emit('checkContinue', request, response)) return true;
      response.writeContinue();
      return false;
    } else if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    return true;
  }

  /** @param {any} request @param {number} flags @returns {boolean} False if it is to be served like any other. */
  startUpgrade(request, flags) {
    request.upgrade = request.method === 'CONNECT' || Boolean(this.server.shouldUpgradeCallback(request));
    if (!request.upgrade) return false;
    this.upgrade = flags & HTTP_HAS_BODY ? 'announced' : 'due';
    // The body is still the request's; the socket gives only what follows it.
    if (this.upgrade === 'announced') this.emitUpgrade(request, Buffer.alloc(0));
    return true;
  }

  /** @param {any} request @param {Buffer} head */
  emitUpgrade(request, head) {
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.server.emit(event, request, this.socket, head)) this.socket.destroy();
  }

  /** @param {string | undefined} trailers @param {boolean} moreFollows */
  onEnd(trailers, moreFollows) {
    const { incoming, socket } = this;
    super.onEnd(trailers, moreFollows);
    if (this.upgrade === '') {
      if (this.current === null) this.incoming = null;
      return;
    }
    const wasFlowing = socket.listenerCount('data') > 1;
    const head = this.handOver();
    delete socket.setEncoding;
    this.serving.connections.delete(this);
    if (this.upgrade === 'due') return this.emitUpgrade(incoming, head);
    if (head.length > 0) socket.unshift(head);
    if (wasFlowing) socket.resume();
  }

  /** @param {number} size */
  noteQueued(size) {
    this.queuedBytes += Math.max(size, LEAST_QUEUED);
  }

  /** A client that sends requests without reading the answers is not read from until it has caught up. */
  holdBack() {
    this.socket._paused = true;
    this.socket.pause();
  }

  /** @param {any} response All of it has gone. */
  finishResponse(response) {
    const { socket, server } = this;
    const request = response.req;
    if (response !== this.current) return void response.emit('finish');
    finishedResponses()?.publish({ request, response, socket, server });
    dispose(request);
    response.detachSocket(socket);
    if (this.incoming === request && request.complete) this.incoming = null;
    const isWatched = response._eventsCount > 0;
    // The request, which has just been told to flow, ends first.
    if (isWatched) nextTick(nextTick, closeResponse, response);
    this.current = null;
    if (response._last) endAndClose(socket);
    else if (this.waiting !== null) this.startNextResponse(this.waiting);
    else this.rest();
    response.emit('finish');
    if (!isWatched) closeResponse(response);
  }

  /** @param {any[]} waiting */
  startNextResponse(waiting) {
    const { socket } = this;
    this.current = waiting.shift();
    if (waiting.length === 0) {
      this.waiting = null;
      this.queuedBytes = 0;
    }
    this.current.assignSocket(socket);
    if (this.waiting !== null || !socket._paused) return;
    socket._paused = false;
    socket.resume();
  }

  rest() {
    const { server, socket } = this;
    if (!server.keepAliveTimeout) return;
    this.isResting = true;
    if (socket[kTimer]) socket.setTimeout(0);
    const grace = server.keepAliveTimeoutBuffer;
    native.rest(this.native, Number(server.keepAliveTimeout) + (grace >= 0 ? Number(grace) : 1000));
  }

  /** @returns {any[]} The responses that have not finished. */
  openResponses() {
    return [this.current, ...(this.waiting ?? [])].filter(Boolean);
  }

  onTimeout() {
    const { socket, incoming, current } = this;
    const requestHeard = incoming !== null && !incoming.complete && incoming.emit('timeout', socket);
    const responseHeard = current?.emit('timeout', socket);
    if (!this.server.emit('timeout', socket) && !requestHeard && !responseHeard) socket.destroy();
  }

  onTooSlow() {
    this.onFailure(netError('ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  /** @param {Error} error */
  onSocketError(error) {
    if (!this.hasFailed) this.onFailure(error);
  }

  /** @param {any} error */
  onFailure(error) {
    const { socket, current } = this;
    this.hasFailed = true;
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !current?.[kSender].headLeft) {
      const status = STATUS_BY_ERROR[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  onSocketEnd() {
    const error = this.finish();
    const last = this.waiting?.at(-1) ?? this.current;
    if (error) this.onFailure(error);
    else if (this.server.httpAllowHalfOpen && last !== null) last._last = true;
    else this.socket.end();
  }

  onSocketClose() {
    const responses = this.openResponses();
    const { incoming } = this;
    this.release();
    this.serving.connections.delete(this);
    this.waiting = this.incoming = this.current = null;
    for (const response of responses) nextTick(closeResponse, response);
    for (const { req } of responses) abortRequest(req);
    if (this.upgrade === 'announced') abortRequest(incoming);
  }
}

module.exports = { ServerConnection, kServing };
