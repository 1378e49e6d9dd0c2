// What node:v8 means on an engine that is not V8: its serialisation format, and the heap figures that this engine keeps.
'use strict';
const { defineLazyParts } = require('../../runtime/lazy.js');
const { settings } = require('../../runtime/settings.js');
const { statistics } = binding('heap');

const errors = () => require('../../runtime/errors.js');

/** The engine sets no limit of its own. */
function heapLimit() {
  const megabytes = settings.resourceLimits?.maxOldGenerationSizeMb;
  const total = require('os').totalmem();
  return megabytes ? megabytes * 2 ** 20 : Math.min(require('process').constrainedMemory() || total, total);
}

/** A figure that the engine does not keep is 0. */
function getHeapStatistics() {
  const { heapCapacity, heapSize, extraMemorySize, globalObjectCount } = statistics();
  const limit = heapLimit();
  return {
    total_heap_size: heapCapacity,
    total_heap_size_executable: 0,
    total_physical_size: heapCapacity,
    total_available_size: Math.max(0, limit - heapSize),
    used_heap_size: heapSize,
    heap_size_limit: limit,
    malloced_memory: 0,
    peak_malloced_memory: 0,
    does_zap_garbage: 0,
    number_of_native_contexts: globalObjectCount,
    number_of_detached_contexts: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: extraMemorySize,
    total_allocated_bytes: 0,
  };
}

/** The engine does not move objects, so its heap is one space. */
function getHeapSpaceStatistics() {
  const { heapCapacity, heapSize } = statistics();
  return [
    {
      space_name: 'old_space',
      space_size: heapCapacity,
      space_used_size: heapSize,
      space_available_size: Math.max(0, heapCapacity - heapSize),
      physical_space_size: heapCapacity,
    },
  ];
}

/** @param {string} name */
const missing = (name) =>
  function () {
    throw errors().notImplemented(`v8.${name}`);
  };

/** @param {string} prefix @param {string} names */
const allMissing = (prefix, names) => Object.fromEntries(names.split(' ').map((name) => [name, missing(prefix + name)]));

function notBuildingSnapshot() {
  throw errors().codedError(
    Error,
    'ERR_NOT_BUILDING_SNAPSHOT',
    'Operation cannot be invoked when not building startup snapshot',
  );
}

/** @param {string} flags */
function setFlagsFromString(flags) {
  require('../../runtime/validate.js').validateString(flags, 'flags');
  if (!/^\s*--expose[-_]gc\s*$/.test(flags)) throw errors().notImplemented(`V8's flag ${flags}`);
  // As in Node, it shows in the contexts that are made from now on.
  settings.options.push(['--expose-gc', true]);
}

module.exports = {
  getHeapStatistics,
  getHeapSpaceStatistics,
  setFlagsFromString,
  cachedDataVersionTag: () => Number(require('process').versions.javascriptcore.replaceAll('.', '')),
  /** @param {string} content */
  isStringOneByteRepresentation(content) {
    require('../../runtime/validate.js').validateString(content, 'content');
    return binding('cloneText').isLatin1(content);
  },
  startupSnapshot: {
    isBuildingSnapshot: () => false,
    addSerializeCallback: notBuildingSnapshot,
    addDeserializeCallback: notBuildingSnapshot,
    setDeserializeMainFunction: notBuildingSnapshot,
  },
  promiseHooks: allMissing('promiseHooks.', 'onInit onSettled onBefore onAfter createHook'),
  ...allMissing(
    '',
    'getHeapSnapshot writeHeapSnapshot setHeapSnapshotNearHeapLimit getHeapCodeStatistics getCppHeapStatistics',
  ),
  ...allMissing('', 'takeCoverage stopCoverage queryObjects GCProfiler startCpuProfile startHeapProfile'),
};
defineLazyParts(module.exports, 'builtins/v8', {
  serdes: 'serialize deserialize Serializer Deserializer DefaultSerializer DefaultDeserializer',
});
