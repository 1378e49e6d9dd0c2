'use strict';
const { defineLazyParts } = require('../../runtime/lazy.js');

module.exports = {
  ...require('./performance.js'),
  constants: {
    NODE_PERFORMANCE_GC_MINOR: 1,
    NODE_PERFORMANCE_GC_MAJOR: 4,
    NODE_PERFORMANCE_GC_INCREMENTAL: 8,
    NODE_PERFORMANCE_GC_WEAKCB: 16,
  },
};

defineLazyParts(module.exports, 'builtins/perf_hooks', {
  entries: 'PerformanceEntry PerformanceMark PerformanceMeasure PerformanceResourceTiming',
  histogram: 'createHistogram monitorEventLoopDelay',
  observer: 'PerformanceObserver PerformanceObserverEntryList',
  timeline: 'timerify',
});
