// The conversation between the primary and one worker, over the worker's IPC channel.
'use strict';

const CMD = 'NODE_CLUSTER';

/** @typedef {(answer?: object, handle?: unknown) => void} Reply */
/** @typedef {(request: any, handle: any, reply: Reply) => void} Handler */

class Link {
  #peer;
  /** @type {Map<number, (answer: any, handle: any) => void>} */
  #awaited = new Map();
  #lastQuestion = 0;

  /** @param {any} peer A ChildProcess, or the worker's own process. @param {Record<string, Handler>} handlers By `act`. */
  constructor(peer, handlers) {
    this.#peer = peer;
    peer.on('internalMessage', (/** @type {any} */ message, /** @type {unknown} */ handle) => {
      if (message.cmd !== CMD) return;
      const onAnswer = this.#awaited.get(message.answers);
      this.#awaited.delete(message.answers);
      if (onAnswer) onAnswer(message, handle);
      else if (Object.hasOwn(handlers, message.act)) {
        handlers[message.act](message, handle, (answer, attached) =>
          this.tell({ ...answer, answers: message.question }, attached),
        );
      }
    });
  }

  /** A peer that has gone shows as 'disconnect', so a failure to send is not reported. @param {object} message @param {unknown} [handle] */
  tell(message, handle) {
    if (this.#peer.connected) this.#peer.send({ cmd: CMD, ...message }, handle, () => {});
  }

  /** @param {object} message @param {unknown} handle @param {(answer: any, handle: any) => void} onAnswer */
  ask(message, handle, onAnswer) {
    this.#awaited.set(++this.#lastQuestion, onAnswer);
    this.tell({ ...message, question: this.#lastQuestion }, handle);
  }
}

module.exports = { Link };
