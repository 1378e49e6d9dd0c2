/* The one way from the loop into JS. dispatch.js is its other half. */
#pragma once

#include "runtime/runtime.h"

/* A function, and the async context that was current when it was handed over. All zeroes is an empty one. */
typedef struct {
    js_ref function, context;
} runtime_callback;

void runtime_callback_set(js_env *env, runtime_callback *callback, js_value function);
void runtime_callback_drop(js_env *env, runtime_callback *callback);

/* The one shared slot that is not for passing results: dispatch.js counts ticks in it. */
enum { SLOT_TICKS_RUN = JS_SLOT_COUNT - 1 };

enum { DISPATCH_MOST_ARGUMENTS = 10 };

/*
 * Restores the context, calls back, and then runs ticks and microtasks and reports rejections. What the callback throws is an
 * uncaught exception, and so is the pending one if an argument is NULL. Under a binding, the checkpoint waits for the outer
 * call. Returns what the callback returned, or NULL with nothing pending if the loop is stopping. The callback may free its own
 * holder.
 */
js_value runtime_dispatch(runtime *rt, const loop_task *task, const runtime_callback *callback, size_t count,
                          const js_value *arguments);

/* Calls a script that runs a batch of callbacks, with checkpoint() after each. If that returns false, so does the script. */
js_value runtime_enter(runtime *rt, js_value function, size_t count, const js_value *arguments);

void runtime_checkpoint(runtime *rt);

/* Ends this thread's program with `code`; on the main thread it does not return. */
void runtime_exit(runtime *rt, int code);

/* gyre's own script let an exception out: reports it and exits with code 7. */
void runtime_fail(runtime *rt);
