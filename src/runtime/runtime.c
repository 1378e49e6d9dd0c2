#include "runtime/runtime.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "base/memory.h"
#include "runtime/dispatch.h"
#include "runtime/pump.h"

static void on_turn(event_loop *loop) {
    runtime *rt = runtime_of_loop(loop);
    js_rewind_scratch(rt->env);
    /* Checkpoints skip a drain that has no microtask to run, but a drain is also what lets go of WeakRefs' targets. */
    if (!loop->stopping && !rt->depth) js_drain_microtasks(rt->env);
}

/* One thread at a time, so that none takes the descriptor that another has just found free. */
static int take_descriptors(runtime *rt, loop_policy *policy) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    int status = loop_init(&rt->loop, policy);
    if (status == 0 && !(rt->env = js_env_reserve(rt))) {
        status = -errno;
        loop_free(&rt->loop);
    }
    pthread_mutex_unlock(&lock);
    return status;
}

static void (*preparers[2])(runtime *rt);
static size_t preparer_count;

void runtime_on_new(void (*prepare)(runtime *rt)) {
    CHECK(preparer_count < COUNT_OF(preparers));
    preparers[preparer_count++] = prepare;
}

int runtime_new(runtime **out, const runtime_options *options) {
    runtime *rt = MEMORY_NEW(runtime);
    int status = take_descriptors(rt, options->policy);
    if (status < 0) {
        free(rt);
        return status;
    }
    rt->options = *options;
    rt->started_ns = loop_now_ns(&rt->loop);
    rt->loop.on_turn = on_turn;
    js_env_start(rt->env);
    pump_start(rt);
    for (size_t i = 0; i < preparer_count; i++) preparers[i](rt);
    *out = rt;
    return 0;
}

/* Dispatches one of the steps that runtime/life.js exports. */
static js_value run_step(runtime *rt, js_value life, const char *step) {
    if (rt->loop.stopping) return NULL;
    runtime_callback callback = {{js_get(rt->env, life, step)}};
    return runtime_dispatch(rt, &(loop_task){.kind = step}, &callback, JS_VALUES(js_text(rt->env, rt->options.main)));
}

int runtime_run(runtime *rt) {
    js_env *env = rt->env;
    js_value require = js_get(env, js_env_calls(env), "require");
    js_value life = js_call(env, require, JS_VALUES(js_text(env, "runtime/life")));
    if (!life) runtime_fail(rt);
    if (rt->preload && !js_call(env, require, JS_VALUES(js_text(env, rt->preload)))) runtime_fail(rt);
    run_step(rt, life, "start");
    do {
        loop_run(&rt->loop);
        run_step(rt, life, "beforeExit");
    } while (loop_is_alive(&rt->loop));
    run_step(rt, life, "drained");
    run_step(rt, life, "exit");
    js_value code = run_step(rt, life, "exitCode");
    return code ? (int)js_number_value(env, code) : rt->exit_code;
}

void runtime_free(runtime *rt) {
    loop_close_all(&rt->loop);
    for (size_t i = RUNTIME_MOST_STATES; i--;)
        if (rt->states[i].data && rt->states[i].type->destroy) rt->states[i].type->destroy(rt, rt->states[i].data);
    pump_stop(rt);
    loop_free(&rt->loop);
    js_ref_drop(rt->env, &rt->dispatch);
    js_ref_drop(rt->env, &rt->invoke);
    js_ref_drop(rt->env, &rt->resume_checkpoint);
    js_env_free(rt->env);
    for (size_t i = 0; i < RUNTIME_MOST_STATES; i++) free(rt->states[i].data);
    free(rt);
}

static int (*finishers[4])(int code);
static size_t finisher_count;

void runtime_before_end(int (*finish)(int code)) {
    CHECK(finisher_count < COUNT_OF(finishers));
    finishers[finisher_count++] = finish;
}

static int run_finishers(int code) {
    while (finisher_count) code = finishers[--finisher_count](code);
    return code;
}

int runtime_run_main(runtime *rt) {
    int code = run_finishers(runtime_run(rt));
#ifdef __SANITIZE_ADDRESS__
    /* LeakSanitizer would look at exit(), which is never called. It cannot see into the engine's heap, so that goes first. */
    runtime_free(rt);
    __lsan_do_leak_check();
#endif
    return code;
}

_Noreturn void runtime_end_process(int code) {
    code = run_finishers(code);
    uv_tty_reset_mode();
    fflush(NULL);
    /* exit() would run the libraries' destructors under pool threads that still use them. */
    _exit(code);
}

void *runtime_create_state(runtime *rt, runtime_state_type *type) {
    static atomic_size_t last_number;
    size_t unnumbered = 0;
    if (!type->number) atomic_compare_exchange_strong(&type->number, &unnumbered, ++last_number);
    size_t number = type->number;
    CHECK(number < RUNTIME_MOST_STATES);
    rt->states[number].type = type;
    void *data = rt->states[number].data = memory_zeroed(type->size);
    if (type->init) type->init(rt, data);
    return data;
}

void runtime_destroy_table(runtime *rt, void *state) {
    (void)rt;
    g_hash_table_destroy(*(GHashTable **)state);
}

GHashTable *runtime_table(runtime *rt, runtime_table_type *type) {
    GHashTable **table = runtime_state(rt, &type->state);
    if (!*table) *table = g_hash_table_new_full(g_str_hash, g_str_equal, free, type->free_value);
    return *table;
}
