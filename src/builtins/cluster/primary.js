// cluster in the primary: it starts workers, follows their states and holds their ports.
'use strict';
const process = require('process');
const { nextTick } = require('../../runtime/dispatch.js');
const { Link } = require('./link.js');
const { Worker } = require('./worker.js');

const [SCHED_NONE, SCHED_RR] = [1, 2];

/** @type {any} */
let cluster;
let lastId = 0;
/** @type {number | undefined} Fixed by the first setupPrimary. */
let policy;
/** @type {Map<string, import('./shares.js').Share>} */
const shares = new Map();
/** @type {WeakMap<object, Link>} */
const links = new WeakMap();
/** @type {(() => void)[]} */
const emptyWaiters = [];

/** @param {object} [options] */
function setupPrimary(options) {
  const usual = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false };
  const settings = (cluster.settings = { ...usual, ...cluster.settings, ...options });
  require('../../runtime/validate.js').validateOneOf((policy ??= cluster.schedulingPolicy), 'schedulingPolicy', [
    SCHED_NONE,
    SCHED_RR,
  ]);
  nextTick(() => cluster.emit('setup', settings));
}

/** @param {Link} link @param {string} key */
function release(link, key) {
  const share = shares.get(key);
  if (!share?.members.delete(link)) return;
  share.dismiss(link);
  if (share.members.size > 0) return;
  share.close();
  shares.delete(key);
}

/** @param {Link} link */
function releaseAll(link) {
  for (const key of shares.keys()) release(link, key);
}

/** @param {Link} link @param {{ key: string, place: object }} request @param {import('./link.js').Reply} reply */
function acquire(link, { key, place }, reply) {
  const share = shares.get(key) ?? require('./shares.js').openShare(key, place, policy === SCHED_RR);
  if (typeof share === 'number') return reply({ errno: share });
  shares.set(key, share);
  share.members.add(link);
  return share.admit(link, reply);
}

/** Emits on the worker and then on the cluster. @param {any} worker @param {string} state @param {string} event @param {unknown[]} args */
function announce(worker, state, event, ...args) {
  worker.state = state;
  worker.emit(event, ...args);
  cluster.emit(event, worker, ...args);
}

/** @param {any} worker */
function forget(worker) {
  delete cluster.workers[worker.id];
  if (Object.keys(cluster.workers).length === 0) for (const waiter of emptyWaiters.splice(0)) waiter();
}

/** @param {any} worker */
function follow(worker) {
  /** @type {Link} */
  const link = new Link(worker.process, {
    online: () => announce(worker, 'online', 'online'),
    // A worker that is leaving takes no more ports.
    acquire: (request, _, reply) => worker.exitedAfterDisconnect || acquire(link, request, reply),
    listening: ({ addressType, address, port, fd }) =>
      announce(worker, 'listening', 'listening', { addressType, address, port, fd }),
    release: ({ key }) => release(link, key),
    leaving(_request, _, reply) {
      worker.exitedAfterDisconnect = true;
      reply();
    },
  });
  links.set(worker, link);

  /** @param {boolean} isGone Whether it has both exited and disconnected. */
  function onEnding(isGone) {
    worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
    if (!worker.isConnected()) releaseAll(link);
    if (isGone) forget(worker);
  }
  worker.on('message', (/** @type {unknown[]} */ ...args) => cluster.emit('message', worker, ...args));
  worker.process.once('exit', (/** @type {unknown[]} */ ...outcome) => {
    onEnding(!worker.isConnected());
    announce(worker, 'dead', 'exit', ...outcome);
  });
  worker.process.once('disconnect', () => {
    onEnding(worker.isDead());
    announce(worker, 'disconnected', 'disconnect');
  });
}

/** @param {object} [env] Added to the primary's own. */
function fork(env) {
  cluster.setupPrimary();
  const id = ++lastId;
  const { exec, args, cwd, execArgv, serialization, silent, stdio, uid, gid, windowsHide } = cluster.settings;
  const options = {
    cwd,
    execArgv,
    serialization,
    silent,
    stdio,
    uid,
    gid,
    windowsHide,
    env: { ...process.env, ...env, NODE_UNIQUE_ID: id },
  };
  const worker = Reflect.construct(Worker, [{ id, process: require('child_process').fork(exec, args, options) }]);
  follow(worker);
  cluster.workers[id] = worker;
  nextTick(() => cluster.emit('fork', worker));
  return worker;
}

/** @param {() => void} [callback] Runs once every worker has gone. */
function disconnect(callback) {
  const workers = Object.values(cluster.workers);
  if (typeof callback === 'function') workers.length > 0 ? emptyWaiters.push(callback) : nextTick(callback);
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
}

const workerMethods = {
  /** @this {any} */
  disconnect() {
    const link = /** @type {Link} */ (links.get(this));
    this.exitedAfterDisconnect = true;
    link.tell({ act: 'disconnect' });
    releaseAll(link);
    forget(this);
    return this;
  },

  /** @this {any} @param {string} [signal] */
  destroy(signal) {
    this.process.kill(signal || 'SIGTERM');
  },
};

/** @param {any} emitter */
function becomePrimary(emitter) {
  const schedulingPolicy = process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR;
  cluster = Object.assign(emitter, { workers: {}, settings: {}, SCHED_NONE, SCHED_RR, schedulingPolicy });
  Object.assign(cluster, { setupPrimary, setupMaster: setupPrimary, fork, disconnect });
  Object.assign(Worker.prototype, workerMethods);
}

module.exports = { becomePrimary };
