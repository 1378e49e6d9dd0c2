/* What the files of Node-API share. Each thread has one addon_host, and each addon that it loads has one napi_env. */
#pragma once

#include "builtins/napi/abi.h"
#include "engine/reflect.h"
#include "runtime/dispatch.h"

enum { FRAME_VALUES = 32 };

/*
 * An addon may keep a value in its own heap until the handle scope closes. The first values of each call into it lie on the C
 * stack, where the collector finds them at no cost; the rest are spilled into references.
 */
typedef struct addon_frame {
    struct addon_frame *outer;
    size_t count, spilled_before;
    js_value receiver;         /* of a function's call */
    void *receiver_attachment; /* NULL unless it had one when the call began */
    js_value values[FRAME_VALUES];
} addon_frame;

typedef struct {
    runtime *rt;
    loop_handle base;
    uv_async_t wakeup; /* runs the finalizers that are due */
    js_ref helpers;    /* helpers.js */
    addon_frame *frame;
    buf spilled; /* of js_ref */
    struct addon_entry *entering;
    list addons, references, cleanup_hooks;
    list waiting_finalizers, due_finalizers; /* under the lock in finalizers.c */
    bool is_closed;                          /* likewise */
    size_t unfinished_hooks;
    napi_node_version node_version;
} addon_host;

struct addon {
    list link;
    addon_host *host;
    js_env *js;
    int32_t version;
    char *url;
    napi_extended_error_info last_error;
    js_ref exception;
    size_t handle_scopes, callback_scopes;
    int64_t external_memory;
    void *data;
    struct addon_finalizer *data_finalizer;
};

addon_host *addon_host_of(js_env *js);

static inline napi_status addon_status(napi_env env, napi_status status) {
    return env->last_error.status = status;
}

static inline napi_status addon_ok(napi_env env) {
    return addon_status(env, napi_ok);
}

#define REQUIRE(condition, status) \
    if (UNLIKELY(!(condition))) return addon_status(env, status)

/* Opens each function. `given` says that its required arguments are there. */
#define BEGIN(given) \
    if (UNLIKELY(!env)) return napi_invalid_arg; \
    REQUIRE(given, napi_invalid_arg)

/* Opens a function that may run a program's JS. */
#define BEGIN_SCRIPT(given) \
    if (UNLIKELY(!env)) return napi_invalid_arg; \
    REQUIRE(!env->exception.value, napi_pending_exception); \
    REQUIRE(!env->host->rt->loop.stopping, env->version >= NAPI_LATEST_VERSION ? napi_cannot_run_js : napi_pending_exception); \
    REQUIRE(given, napi_invalid_arg)

/* Makes the engine's pending exception the addon's, and reports `status`. */
napi_status addon_fail(napi_env env, napi_status status);

/* Hands a value to the addon, through `result` unless that is NULL. A NULL value stands for the pending exception. */
napi_status addon_give(napi_env env, js_value value, napi_value *result);

/* Likewise for a value's truth. */
napi_status addon_give_truth(napi_env env, js_value value, bool *result);

/* Calls an export of helpers.js. */
js_value addon_call_helper(napi_env env, const char *name, size_t count, const js_value *arguments);
#define HELPER(name, ...) addon_call_helper(env, name, JS_VALUES(__VA_ARGS__))

/* Whether a helper that takes one value says yes. */
bool addon_test(napi_env env, const char *name, js_value value);

static inline bool addon_is(napi_env env, js_value value, js_type type) {
    return js_type_of(env->js, value) == type;
}

static inline js_value addon_number(napi_env env, size_t number) {
    return js_number(env->js, (double)number);
}

/* `length` may be NAPI_AUTO_LENGTH. */
static inline js_value addon_string(napi_env env, const char *utf8, size_t length) {
    return js_string(env->js, length == NAPI_AUTO_LENGTH ? bytes_of_text(utf8) : bytes_at(utf8, length));
}

/*
 * A C struct for JS to hold, as [native object, address]. The first keeps it alive. JS passes the second back, which costs far
 * less than asking the engine for a native object's pointer.
 */
static inline js_value addon_hold(napi_env env, const js_native_type *type, void *pointer) {
    return js_array(env->js, JS_VALUES(js_native(env->js, type, pointer), addon_number(env, (uintptr_t)pointer)));
}

static inline void *addon_held(js_env *js, js_value address) {
    return (void *)(uintptr_t)js_number_value(js, address); /* NOLINT(performance-no-int-to-ptr) */
}

/* scopes.c. Every call into an addon lies between these. */

void addon_frame_open(addon_host *host, addon_frame *frame);

/* Throws what the addon left pending, or else gives `result`: undefined if that is NULL. */
js_value addon_frame_close(napi_env env, addon_frame *frame, js_value result);

void addon_release_spilled(addon_host *host, size_t kept);

/* host.c */

typedef void (*addon_step)(napi_env env, void *data);

/* Calls into an addon from the loop, as any callback is called. `context` may be NULL. It runs even if the loop is stopping. */
void addon_enter(napi_env env, const loop_task *task, js_value context, addon_step step, void *data);

/* A function that only addon_enter calls. */
js_value addon_resume(js_env *js, const js_arg *arg);

/* After the loop's handles have closed: waits for the cleanup hooks, and runs every finalizer. */
void addon_finish(addon_host *host);

/* finalizers.c */

typedef struct addon_finalizer addon_finalizer;
typedef struct addon_reference addon_reference;

struct addon_finalizer {
    list link;
    napi_env env;           /* NULL once it has run without waiting for its value */
    napi_finalize finalize; /* NULL if cancelled */
    void *data, *hint;
    addon_reference *reference; /* deleting it cancels this */
    addon_finalizer *next;      /* of the same object */
};

/* It runs on the loop after addon_finalizer_release, which any thread calls once, or when the thread ends if that is sooner. */
addon_finalizer *addon_finalizer_new(napi_env env, napi_finalize finalize, void *data, void *hint);
void addon_finalizer_release(addon_finalizer *finalizer);

void addon_run_due_finalizers(addon_host *host);
void addon_run_all_finalizers(addon_host *host);

/* Before `wakeup` closes. */
void addon_stop_waking(addon_host *host);

/* references.c */

addon_reference *addon_reference_new(napi_env env, js_value value, uint32_t count, addon_finalizer *finalizer);

/* Its finalizer is about to run. */
void addon_reference_expire(addon_reference *reference);
void addon_free_references(addon_host *host);

/* attachments.c */

bool addon_is_external(napi_env env, js_value value);

/* cleanup.c */

void addon_run_cleanup_hooks(addon_host *host);

/* functions.c */

/* The binding behind every function of an addon. */
js_value addon_invoke(js_env *js, const js_arg *arg);
enum { INVOKE_DIRECT_ARGUMENTS = 5 };
