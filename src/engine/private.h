/* What the files of engine/ share. Nothing outside it includes this. */
#pragma once

#include <JavaScriptCore/JavaScript.h>
#include <glib.h>
#include <stdatomic.h>

#include "engine/binding.h"
#include "engine/env.h"

/* Plain C functions that the engine exports but leaves out of its installed headers. */
bool JSConfigureSignalForGC(int signal);
void JSLock(JSContextRef context);
void JSUnlock(JSContextRef context);
void JSGlobalContextSetUnhandledRejectionCallback(JSGlobalContextRef context, JSObjectRef function, JSValueRef *exception);
void JSReportExtraMemoryCost(JSContextRef context, size_t size);
void JSSynchronousGarbageCollectForDebugging(JSContextRef context);
JSObjectRef JSObjectGetProxyTarget(JSObjectRef proxy);
JSStringRef JSContextCreateBacktrace(JSContextRef context, unsigned most_frames);
bool JSContextGroupEnableSamplingProfiler(JSContextGroupRef group);
JSStringRef JSContextGroupTakeSamplesFromSamplingProfiler(JSContextGroupRef group);
JSObjectRef JSGetMemoryUsageStatistics(JSContextRef context);
void JSContextGroupSetExecutionTimeLimit(JSContextGroupRef group, double seconds, bool (*ask)(JSContextRef, void *),
                                         void *data);
void JSContextGroupAddHeapFinalizer(JSContextGroupRef group, void (*callback)(JSContextGroupRef, void *), void *data);
void JSContextGroupRemoveHeapFinalizer(JSContextGroupRef group, void (*callback)(JSContextGroupRef, void *), void *data);
void JSGlobalContextSetEvalEnabled(JSGlobalContextRef context, bool enabled, JSStringRef message);
JSGlobalContextRef JSObjectGetGlobalContext(JSObjectRef object);
bool JSObjectSetPrivateProperty(JSContextRef context, JSObjectRef object, JSStringRef name, JSValueRef value);

/*
 * WTF::initializeMainThread, the one C++ function that we call: no C function does it for us, and without it the collector's
 * timer for full collections crashes. Only its first call counts. It is NULL in an engine that does not export it.
 */
__attribute__((weak)) void engine_initialize_main_thread(void) __asm__("_ZN3WTF20initializeMainThreadEv");

/* The properties of calls.js's `frame`, in order. */
enum { FRAME_INDEX, FRAME_CONTEXT, FRAME_RESULT, FRAME_ARGUMENTS, FRAME_SIZE = FRAME_ARGUMENTS + JS_MOST_PARAMETERS };

/* The undocumented behaviour that a probe has confirmed on the engine that is loaded. Each has a documented fallback. */
typedef struct {
    bool lock_held_calls; /* bindings are called through convertToType, which keeps the engine's lock */
    bool script_drains;   /* releasing the lock there runs microtasks; microtask-gauge.js confirms it */
    bool cells;           /* values, objects, strings and typed arrays are laid out as cells.h expects */
} js_routes;

typedef struct {
    const js_binding *binding;
    size_t arity;
} js_entry;

struct js_env {
    JSGlobalContextRef context;
    js_routes routes;
    js_value exception; /* pending and protected, or NULL */
    js_value undefined;
    arena scratch, empty_scratch;
    void *owner;
    unsigned drains;     /* of the microtask queue, under way */
    uintptr_t stack_top; /* no entry into JS starts above it */

    js_entry *entries; /* the bindings handed to JS so far, by the index that their wrappers pass */
    size_t entry_count;
    JSObjectRef frame;
    js_value object_marker;
    JSStringRef frame_keys[FRAME_SIZE];
    js_ref calls, error_hook;
    void (*blocking_observer)(js_env *env, const char *binding, bool starting);

    struct {
        bool probed, known;
    } internals;
    struct {
        atomic_uint count;
        atomic_bool has_traps;
        bool has_watchdog;
        void (*inspect)(js_env *env);
        double inspection_seconds;
        atomic_uint parking;
    } interrupts;
    struct {
        size_t size;
        void (*on_excess)(js_env *env);
    } heap_limit;
    struct {
        size_t credit; /* bytes that have left, and that as many arriving need not be reported for */
        const void *last_shared;
    } handed_over;

    JSClassRef native_class, realm_class;
    GHashTable *keys; /* property name to JSStringRef */
    GMainContext *run_loop;
    double slots[JS_SLOT_COUNT];
};

static inline JSObjectRef as_object(js_value value) {
    return (JSObjectRef)value;
}

/* Passes on what an API call gave: its exception if it threw, and else its result. */
static inline js_value js_outcome(js_env *env, JSValueRef result, JSValueRef exception) {
    return UNLIKELY(exception) ? js_throw(env, exception) : result;
}

/* Calls an export of runtime/errors.js. */
js_value js_call_error_hook(js_env *env, const char *name, size_t count, const js_value *arguments);

/* Text in the form the API takes. It may point into itself and into the source text, so it stays put until released. */
typedef struct {
    JSStringRef ref;
    bool borrowed;
    uint16_t *decoded;
    uint64_t storage[8];
} api_string;

bool api_string_of_utf8(js_env *env, api_string *string, bytes utf8);
void api_string_release(api_string *string);

/* A property name, made once for each engine. */
JSStringRef js_key(js_env *env, const char *name);

js_value js_evaluate_embedded(js_env *env, const char *id);

/* Sets up the frame and the native entry point, and evaluates calls.js. */
void js_bindings_start(js_env *env);

/* From now on every binding throws. */
void js_bindings_stop(js_env *env);

/* For code that interrupts a script, which may be halfway through passing arguments. */
void js_frame_save(js_env *env, js_value *fields);
void js_frame_restore(js_env *env, const js_value *fields);

/* The API hands C a termination as an ordinary exception, which a script could catch if it were only thrown again. */
void js_renew_interrupt(js_env *env);

/* Calls an export of handover.js. */
js_value js_handover_helper(js_env *env, const char *name, js_value argument);

/* From now on every script is stopped. */
void js_interrupts_stop(js_env *env);

/* Finds which fragile routes hold. GYRE_ENGINE_ROUTE=documented turns them all off. */
js_routes js_probe_routes(js_env *env);

/* Turns `cells` off unless the frame too is laid out as expected. */
void js_probe_frame(js_env *env);

/* The engine of the calling thread. */
extern _Thread_local js_env *js_thread_env;
