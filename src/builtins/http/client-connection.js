// A client's socket: reads the response to each request in turn. It stays with the socket while an agent keeps that.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { connectionReset, watchedChannel } = require('../net/support.js');
const { IncomingMessage } = require('./incoming.js');
const { Reader, kReader } = require('./reader.js');
const { HTTP_KEEP_ALIVE, HTTP_UPGRADE } = binding('http_reader').constants;

const failedRequests = watchedChannel('http.client.request.error');
const finishedResponses = watchedChannel('http.client.response.finish');

/** @param {any} request @param {Error} error */
function emitRequestError(request, error) {
  failedRequests()?.publish({ request, error });
  request.emit('error', error);
}

/** @param {any} request */
function closeRequest(request) {
  request.destroyed = request._closed = true;
  request.emit('close');
}

/** @this {any} */
function onResponseEnd() {
  this[kReader].onResponseRead(this);
}

class ClientConnection extends Reader {
  /** @param {any} socket */
  constructor(socket) {
    super(socket, true);
    /** @type {any} */
    this.request = null;
    this.isUpgrading = false;
    /** Whether the request has asked to hear of a timeout, and has not yet. */
    this.reportsTimeout = false;
  }

  /** Has the socket's connection, which may be a new one, serve a request. @param {any} socket @param {any} request */
  static serve(socket, request) {
    const earlier = socket[kReader];
    const connection = earlier instanceof ClientConnection && !earlier.released ? earlier : new ClientConnection(socket);
    connection.request = request;
    connection.incoming = null;
    socket._httpMessage = request;
    connection.takeSettings();
    connection.listen();
  }

  /** Runs again once the request has had its tick to change them. */
  takeSettings() {
    const { request, socket } = this;
    this.prepare(request, request.method === 'HEAD' || request.method === 'CONNECT');
    this.reportsTimeout = Boolean(request.timeoutCb || request.timeout !== undefined || request.agent?.options?.timeout);
    socket._handle?.adoptContext?.();
  }

  /** @param {string} reason @param {number} status */
  createMessage(reason, status) {
    const response = new /** @type {any} */ (IncomingMessage)(this.socket);
    response.statusCode = status;
    response.statusMessage = reason;
    if (this.request?.joinDuplicateHeaders) response.joinDuplicateHeaders = true;
    return response;
  }

  /** @param {any} response @param {number} flags */
  onHead(response, flags) {
    const { request, socket } = this;
    const { statusCode } = response;
    if (request === null || request.res) {
      // Nothing was asked.
      this.incoming = null;
      this.release();
      return void socket.destroy();
    }
    response.upgrade = this.isUpgrading = (flags & HTTP_UPGRADE) !== 0 || request.method === 'CONNECT';
    if (!response.upgrade && statusCode >= 100 && statusCode < 200 && statusCode !== 101) return this.inform(response);
    request.res = response;
    if (response.upgrade) return;
    if (!(flags & HTTP_KEEP_ALIVE)) request.shouldKeepAlive = false;
    finishedResponses()?.publish({ request, response });
    response.req = request;
    response[kReader] = this;
    response.on('end', onResponseEnd);
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  /** @param {any} interim */
  inform({ statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders }) {
    const { request } = this;
    this.incoming = null;
    if (statusCode === 100) request.emit('continue');
    request.emit('information', {
      statusCode,
      statusMessage,
      httpVersion,
      httpVersionMajor,
      httpVersionMinor,
      headers,
      rawHeaders,
    });
  }

  /** @param {string | undefined} trailers @param {boolean} moreFollows */
  onEnd(trailers, moreFollows) {
    const { request, socket, incoming } = this;
    super.onEnd(trailers, moreFollows);
    if (incoming === null || request === null) return;
    // What follows a response unasked must not be taken for the answer to the next request.
    if (moreFollows) request.shouldKeepAlive = false;
    if (!this.isUpgrading) return this.stopListening();
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (request.listenerCount(event) === 0) {
      this.release();
      return void socket.destroy();
    }
    const head = this.handOver();
    request.upgradeOrConnect = true;
    socket.emit('agentRemove');
    socket._httpMessage = null;
    request.emit(event, incoming, socket, head);
    closeRequest(request);
  }

  /** @param {any} response The program has read all of it. */
  onResponseRead(response) {
    const { request, socket } = this;
    if (request?.res !== response) return;
    this.reportsTimeout = false;
    if (!request.shouldKeepAlive) {
      if (socket.writable) socket[typeof socket.destroySoon === 'function' ? 'destroySoon' : 'end']();
    } else if (request.writableFinished) this.free(request);
    else request.once('finish', () => this.free(request));
  }

  /** @param {any} request */
  free(request) {
    const { socket } = this;
    if (request !== this.request || request.destroyed || socket.destroyed) return;
    if (request.timeoutCb) socket.setTimeout(0);
    this.request = this.incoming = null;
    request.destroyed = true;
    request.res.socket = null;
    if (!request.agent) this.handOver();
    nextTick(() => {
      closeRequest(request);
      socket.emit('free');
    });
  }

  onTimeout() {
    const { request, reportsTimeout } = this;
    this.reportsTimeout = false;
    if (reportsTimeout) request?.emit('timeout');
    request?.res?.emit('timeout');
  }

  /** @param {Error} error */
  fail(error) {
    if (this.request === null) return;
    this.socket._hadError = true;
    emitRequestError(this.request, error);
  }

  /** @param {Error} error */
  onFailure(error) {
    this.release();
    this.socket.destroy();
    this.fail(error);
  }

  /** @param {Error} error */
  onSocketError(error) {
    // A reset is no end for a body that runs until the connection closes.
    this.release();
    this.socket.destroy();
    this.fail(error);
  }

  hangUpUnlessAnswered() {
    if (!this.request?.res && !this.socket._hadError) this.fail(connectionReset('socket hang up'));
  }

  onSocketEnd() {
    this.hangUpUnlessAnswered();
    this.finish();
    this.release();
    this.socket.destroy();
  }

  onSocketClose() {
    const { request } = this;
    this.release();
    if (request === null) return;
    const response = request.res;
    request.destroyed = true;
    if (response && !response.complete) response.destroy(connectionReset('aborted'));
    this.hangUpUnlessAnswered();
    this.request = null;
    closeRequest(request);
  }
}

module.exports = { ClientConnection, closeRequest, emitRequestError };
