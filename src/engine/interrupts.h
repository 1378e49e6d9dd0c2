/* Stops a running script, past every catch and finally. WebAssembly and system calls are stopped when they return. */
#pragma once

#include <time.h>

#include "engine/js.h"

/* Before the env runs its first script: readies it for an interrupt that ends its program. */
void js_expect_termination(js_env *env);

/* Readies the env for interrupts after which the script's caller goes on. False if this engine cannot do that. */
bool js_expect_pauses(js_env *env);

/* From any thread. Every script is stopped until js_resume, on the env's thread, has matched each of these calls. */
void js_interrupt(js_env *env);
void js_resume(js_env *env);
bool js_is_interrupted(js_env *env);

/*
 * Calls `inspect` in the midst of a script, each time it has used this much more CPU. It starts with the next entry into JS. A
 * binding, a regular expression or WebAssembly is not interrupted: the call comes when it returns.
 */
void js_inspect_long_scripts(js_env *env, double seconds, void (*inspect)(js_env *env));

static inline struct timespec js_deadline_at(uint64_t ns) {
    return (struct timespec){(time_t)(ns / 1000000000), (long)(ns % 1000000000)};
}

/* Sleeps until js_unpark, an interrupt or the CLOCK_MONOTONIC `deadline`, which may be NULL. It may also wake for no reason. */
void js_park(js_env *env, const struct timespec *deadline);
void js_unpark(js_env *env);

/* js_unpark in two steps, of which only the first needs the env to be alive. The second may be given NULL. */
typedef struct js_sleeper js_sleeper;
js_sleeper *js_unpark_later(js_env *env);
void js_wake(js_sleeper *sleeper);

/* `on_excess` runs after each collection that leaves more than `size` bytes. False if this engine does not tell. */
bool js_limit_heap(js_env *env, size_t size, void (*on_excess)(js_env *env));
