/* An operation written once, which runs on the pool when it is given a callback and on this thread when it is not. */
#pragma once

#include "loop/pool.h"
#include "runtime/dispatch.h"

typedef struct runtime_job runtime_job;

typedef struct {
    const char *kind; /* "crypto.pbkdf2" */
    pool_lane lane;
    /* Touches no JS value. */
    void (*work)(runtime_job *job);
    /* On the loop: the operation's value, or NULL after throwing. Skipped if the job was cancelled or the loop is stopping. */
    js_value (*result)(js_env *env, runtime_job *job);
    /* Always runs, on the loop, before the callback does. It frees the job. */
    void (*destroy)(js_env *env, runtime_job *job);
} runtime_job_type;

/* Embed it, zeroed, in a struct that owns the inputs: copies, or a js_pin. */
struct runtime_job {
    pool_job base;
    const runtime_job_type *type;
    runtime_callback callback;
    bool worked; /* set it if the work is done already: only the callback is then deferred */
};

/*
 * `callback` is an ARG_FUNCTION("callback", OPTIONAL). Without it, returns the result. With it, returns undefined and later
 * calls callback(error), or callback(null, result) with the result left out if it is undefined.
 */
js_value runtime_job_run(js_env *env, runtime_job *job, const runtime_job_type *type, const js_arg *callback);
