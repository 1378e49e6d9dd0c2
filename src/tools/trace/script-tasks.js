// Puts a thread's ticks and immediates on the record.
'use strict';
require('../../runtime/watch.js').identifyScriptTasks();
