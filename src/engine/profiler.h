/* The engine's sampling profiler. It samples on wall time while JS is on the stack, inside bindings and regular expressions
 * too. */
#pragma once

#include "engine/js.h"

/* After js_initialize, and before there is an engine. */
void js_profiler_configure(unsigned interval_us);

/* False if this engine has no profiler. */
bool js_profiler_start(js_env *env);

/*
 * Appends the samples since the last call, as JSON: {traces: [{timestamp, frames: [{name, sourceID, line, category}]}],
 * sources: [{sourceID, url}]}. Timestamps are CLOCK_MONOTONIC seconds, and frames come innermost first.
 */
void js_profiler_take(js_env *env, buf *json);
