'use strict';
const EventEmitter = require('events');
const { env } = require('process');

const cluster = Object.assign(new EventEmitter(), { Worker: require('./worker.js').Worker });
module.exports = cluster;

const id = Object.hasOwn(env, 'NODE_UNIQUE_ID') ? env.NODE_UNIQUE_ID : undefined;
// The worker's own children are not workers.
delete env.NODE_UNIQUE_ID;
Object.assign(cluster, { isWorker: id !== undefined, isPrimary: id === undefined, isMaster: id === undefined });
if (id === undefined) require('./primary.js').becomePrimary(cluster);
else require('./member.js').becomeWorker(cluster, Number(id));
