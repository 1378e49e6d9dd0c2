'use strict';
const assert = require('node:assert');
const vm = require('node:vm');

const window = vm.createContext(vm.constants.DONT_CONTEXTIFY);
const prototype = { inherited: 1 };
Object.setPrototypeOf(window, prototype);
assert.strictEqual(Object.getPrototypeOf(window), prototype);
assert.deepStrictEqual([vm.runInContext('this', window) === window, vm.runInContext('inherited', window)], [true, 1]);
