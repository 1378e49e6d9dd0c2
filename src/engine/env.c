/* Starts and ends an engine. A thread holds its engine's lock throughout, so microtasks run only when we say. */
#include <dlfcn.h>
#include <jsc/jsc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "engine/private.h"

_Thread_local js_env *js_thread_env;

void js_initialize(void) {
    /* The default, SIGUSR1, belongs to programs. */
    JSConfigureSignalForGC(SIGRTMIN + 4);
    jsc_options_set_boolean("useSharedArrayBuffer", true);
    jsc_options_set_boolean("useExplicitResourceManagement", true);
    /* A tail call would drop its caller from stack traces. */
    jsc_options_set_boolean("useTailCalls", false);
    /* At the default of 500, loading modules compiles many functions that never run again. */
    jsc_options_set_int("thresholdForJITAfterWarmUp", 1500);
}

void js_fix_random_seed(void) {
    jsc_options_set_boolean("forceWeakRandomSeed", true);
    jsc_options_set_uint("forcedWeakRandomSeed", 1);
}

const char *js_version(void) {
    static _Thread_local char version[32];
    snprintf(version, sizeof version, "%u.%u.%u", jsc_get_major_version(), jsc_get_minor_version(), jsc_get_micro_version());
    return version;
}

static void release_key(void *key) {
    JSStringRelease(key);
}

/* GLib aborts if its eventfd() fails, and the engine has it make one at any time: for the thread that first stops a script. */
static atomic_int spare_eventfd = -1;

static bool is_in_glib(void *address) {
    Dl_info found, glib;
    return dladdr(address, &found) && dladdr((void *)g_main_context_new, &glib) && found.dli_fbase == glib.dli_fbase;
}

/* Takes the place of the C library's. */
__attribute__((visibility("default"))) int eventfd(unsigned count, int flags) {
    int fd = (int)syscall(SYS_eventfd2, count, flags);
    return fd < 0 && is_in_glib(__builtin_return_address(0)) ? atomic_exchange(&spare_eventfd, -1) : fd;
}

js_env *js_env_reserve(void *owner) {
    int trial = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (trial < 0) return NULL;
    if (!atomic_compare_exchange_strong(&spare_eventfd, &(int){-1}, trial)) close(trial);
    js_env *env = js_thread_env = MEMORY_NEW(js_env);
    env->run_loop = g_main_context_new();
    env->owner = owner;
    return env;
}

void js_env_start(js_env *env) {
    env->stack_top = (uintptr_t)__builtin_frame_address(0);
    env->keys = g_hash_table_new_full(g_str_hash, g_str_equal, free, release_key);
    arena_allocate(&env->scratch, 1);
    env->empty_scratch = env->scratch;

    /* The engine posts its timers and background results to the run loop that is the thread's default when it starts. */
    g_main_context_push_thread_default(env->run_loop);
    g_main_context_acquire(env->run_loop);
    if (engine_initialize_main_thread) engine_initialize_main_thread();

    env->context = JSGlobalContextCreateInGroup(NULL, NULL);
    JSLock(env->context);
    env->undefined = JSValueMakeUndefined(env->context);
    env->routes = js_probe_routes(env);
    js_bindings_start(env);
}

void js_env_free(js_env *env) {
    js_catch(env);
    js_ref_drop(env, &env->error_hook);
    /* Releasing the lock runs the microtasks that a stopped program left behind. They must have no effect, and must end. */
    js_bindings_stop(env);
    js_interrupts_stop(env);
    JSUnlock(env->context);
    JSGlobalContextRelease(env->context);
    free(env->entries);
    if (env->native_class) JSClassRelease(env->native_class);
    if (env->realm_class) JSClassRelease(env->realm_class);
    g_main_context_release(env->run_loop);
    g_main_context_pop_thread_default(env->run_loop);
    g_main_context_unref(env->run_loop);
    g_hash_table_destroy(env->keys);
    arena_free(&env->scratch);
    free(env);
    js_thread_env = NULL;
}

void *js_env_owner(js_env *env) {
    return env->owner;
}

arena *js_scratch(js_env *env) {
    return &env->scratch;
}

void js_rewind_scratch(js_env *env) {
    arena_rewind(&env->scratch, env->empty_scratch);
}

double *js_slots(js_env *env) {
    return env->slots;
}

js_pump_result js_pump(js_env *env) {
    js_pump_result result = {0};
    while (g_main_context_iteration(env->run_loop, false)) result.ran = true;
    int priority;
    GPollFD wakeup = {0};
    g_main_context_prepare(env->run_loop, &priority);
    CHECK(g_main_context_query(env->run_loop, priority, &result.timeout_ms, &wakeup, 1) == 1);
    g_main_context_check(env->run_loop, priority, &wakeup, 1);
    result.fd = wakeup.fd;
    return result;
}
