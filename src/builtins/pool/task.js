// A task and its result, as they cross between threads.
'use strict';
const { pack } = require('../clone/pack.js');

// The symbols by which Piscina knows a value that is to be transferred, so that its `move` works here too.
const kTransferable = Symbol.for('Piscina.transferable');
const kValue = Symbol.for('Piscina.valueOf');

/** Marks a buffer, a view or a port, as a task or a result, to be transferred rather than copied. @param {any} value */
function move(value) {
  if (value?.[kTransferable] !== undefined) return value;
  return { [kTransferable]: ArrayBuffer.isView(value) ? value.buffer : value, [kValue]: value };
}

/** @param {any} value @returns {boolean} */
const isMoved = (value) => typeof value === 'object' && value !== null && kTransferable in value;

/**
 * @param {any} value
 * @param {unknown[] | undefined} transferList
 * @param {unknown[]} [address] For a task: its handler's name and filename, where they are not the pool's.
 */
function packMovable(value, transferList, address) {
  if (isMoved(value)) [value, transferList] = [value[kValue], (transferList ?? []).concat(value[kTransferable])];
  return pack(address === undefined ? value : [value, ...address], transferList);
}

/** A task is sent as [task, name, filename], unless it has no address and cannot be taken for that. @param {any} task */
const needsAddress = (task) => Array.isArray(isMoved(task) ? task[kValue] : task);

module.exports = { kTransferable, kValue, move, needsAddress, packMovable };
