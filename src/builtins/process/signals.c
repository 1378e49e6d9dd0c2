/* Signals, delivered as callbacks in the poll phase. Watching one does not keep the loop alive. */
#include "base/memory.h"
#include "runtime/dispatch.h"

typedef struct {
    loop_handle base;
    uv_signal_t uv;
    runtime_callback callback;
    js_ref owner;
    struct sigaction previous;
} signal_watch;

static const js_native_type signal_type = {"signal watch"};

static void on_signal(uv_signal_t *uv, int number) {
    signal_watch *watch = container_of(uv, signal_watch, uv);
    runtime *rt = runtime_of_uv(uv->loop);
    runtime_dispatch(rt, &watch->base.task, &watch->callback, JS_VALUES(js_number(rt->env, number)));
}

static void on_closed(uv_handle_t *uv) {
    signal_watch *watch = container_of(uv, signal_watch, uv);
    js_env *env = runtime_of_uv(uv->loop)->env;
    loop_handle_remove(&watch->base);
    runtime_callback_drop(env, &watch->callback);
    js_ref_drop(env, &watch->owner);
    free(watch);
}

static void close_watch(loop_handle *base) {
    signal_watch *watch = container_of(base, signal_watch, base);
    js_native_detach(runtime_of_uv(watch->uv.loop)->env, watch->owner.value);
    uv_close(base->uv, on_closed);
}

/* Gives the watch, or a negative errno. */
static js_value start(js_env *env, const js_arg *arg) {
    event_loop *loop = &runtime_of(env)->loop;
    signal_watch *watch = MEMORY_NEW(signal_watch);
    CHECK(uv_signal_init(&loop->uv, &watch->uv) == 0);
    uv_unref((uv_handle_t *)&watch->uv);
    loop_handle_add(loop, &watch->base, "SignalWrap", (uv_handle_t *)&watch->uv, close_watch);
    runtime_callback_set(env, &watch->callback, arg[1].value);
    js_ref_set(env, &watch->owner, js_native(env, &signal_type, watch));
    sigaction((int)arg[0].integer, NULL, &watch->previous);
    int status = uv_signal_start(&watch->uv, on_signal, (int)arg[0].integer);
    if (status == 0) return watch->owner.value;
    close_watch(&watch->base);
    return js_number(env, status);
}

static js_value stop(js_env *env, const js_arg *arg) {
    signal_watch *watch = arg[0].native;
    int number = watch->uv.signum;
    close_watch(&watch->base);
    /* libuv has restored the system's default, but gyre may have had a use for the signal. */
    sigaction(number, &watch->previous, NULL);
    return js_undefined(env);
}

static const js_binding bindings[] = {
    {"start", start, {ARG_INTEGER(1, 31, "signal"), ARG_FUNCTION("callback")}},
    {"stop", stop, {ARG_NATIVE(&signal_type, "watch")}},
    {0},
};

JS_MODULE(signals, bindings);
