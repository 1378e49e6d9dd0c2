/* The life of an engine, and what the runtime needs to join it to a loop. Builtins use js.h and binding.h instead. */
#pragma once

#include "engine/js.h"

/* Once, on the main thread, before anything else in the engine. */
void js_initialize(void);

const char *js_version(void);

/* An engine for the calling thread: NULL, with errno set, if no descriptor is free. `owner` is what js_env_owner returns. */
js_env *js_env_reserve(void *owner);
void js_env_start(js_env *env);
void js_env_free(js_env *env);
void *js_env_owner(js_env *env);

/* What `start` in engine/calls.js returned. */
js_value js_env_calls(js_env *env);

/* `hook(name, ...arguments)` calls the export of runtime/errors.js of that name. */
void js_env_set_error_hook(js_env *env, js_value hook);

/* `observer` runs before and after each binding that has BINDING_BLOCKS. NULL turns it off. */
void js_env_observe_blocking(js_env *env, void (*observer)(js_env *env, const char *binding, bool starting));

/* The current async context, which JS keeps in `frame.context`. */
js_value js_async_context(js_env *env);

/* Runs microtasks until there are none. No JS may be on the stack. */
void js_drain_microtasks(js_env *env);

/* Whether the script that is running is part of a microtask. */
bool js_is_draining(js_env *env);

/* Whether JS is known to drain microtasks itself, through the `drain` binding. Until then it must return to C for that. */
bool js_drains_from_script(js_env *env);

/* The running frames, innermost first, as lines of "#0 name() at url:line". The text is in the scratch arena. */
char *js_backtrace(js_env *env, unsigned most_frames);

/* Makes Math.random give the same numbers in every run. Call it after js_initialize, before there is an engine. */
void js_fix_random_seed(void);

/* Call after TZ has changed in the environment. */
void js_time_zone_changed(js_env *env);

void js_rewind_scratch(js_env *env);

/* The engine's own background work: call js_pump again when `fd` is readable, or after `timeout_ms` unless that is negative. */
typedef struct {
    bool ran;
    int fd, timeout_ms;
} js_pump_result;

js_pump_result js_pump(js_env *env);
