/* One inotify watch on a file or a folder. */
#include "base/memory.h"
#include "runtime/dispatch.h"

typedef struct {
    loop_handle base;
    uv_fs_event_t uv;
    js_ref owner;
    runtime_callback callback;
} watcher;

static const js_native_type watcher_type = {"watcher"};

static void watcher_on_closed(uv_handle_t *uv) {
    watcher *w = container_of(uv, watcher, uv);
    js_env *env = runtime_of_uv(uv->loop)->env;
    loop_handle_remove(&w->base);
    runtime_callback_drop(env, &w->callback);
    js_ref_drop(env, &w->owner);
    free(w);
}

static void watcher_close(loop_handle *base) {
    watcher *w = container_of(base, watcher, base);
    js_native_detach(runtime_of_uv(w->uv.loop)->env, w->owner.value);
    uv_close(base->uv, watcher_on_closed);
}

/* Calls back with whether a name came or went, and the name with one character for each byte. inotify reports no errors. */
static void watcher_on_event(uv_fs_event_t *uv, const char *name, int events, int status) {
    (void)status;
    watcher *w = container_of(uv, watcher, uv);
    runtime *rt = runtime_of_uv(uv->loop);
    runtime_dispatch(rt, &w->base.task, &w->callback,
                     JS_VALUES(js_boolean(rt->env, events & UV_RENAME), js_string_latin1(rt->env, bytes_of_text(name))));
}

static js_value start(js_env *env, const js_arg *arg) {
    event_loop *loop = &runtime_of(env)->loop;
    watcher *w = MEMORY_NEW(watcher);
    uv_fs_event_init(&loop->uv, &w->uv);
    loop_handle_add(loop, &w->base, "FSEventWrap", (uv_handle_t *)&w->uv, watcher_close);
    js_ref_set(env, &w->owner, js_native(env, &watcher_type, w));
    runtime_callback_set(env, &w->callback, arg[1].value);
    int status = uv_fs_event_start(&w->uv, watcher_on_event, arg[0].text, 0);
    if (status == 0) return w->owner.value;
    watcher_close(&w->base);
    return js_throw_errno(env, status, "watch", arg[0].text, NULL);
}

static js_value stop(js_env *env, const js_arg *arg) {
    watcher *w = arg[0].native;
    watcher_close(&w->base);
    return js_undefined(env);
}

static js_value set_referenced(js_env *env, const js_arg *arg) {
    watcher *w = arg[0].native;
    (arg[1].boolean ? uv_ref : uv_unref)(w->base.uv);
    return js_undefined(env);
}

static const js_binding bindings[] = {
    {"start", start, {ARG_PATH("filename"), ARG_FUNCTION("listener")}},
    {"stop", stop, {ARG_NATIVE(&watcher_type, "watcher")}},
    {"setReferenced", set_referenced, {ARG_NATIVE(&watcher_type, "watcher"), ARG_BOOL}},
    {0},
};

JS_MODULE(fs_watcher, bindings);
