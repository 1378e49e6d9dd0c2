/* One thread's addons: the way in from the loop, what they share, and their end. */
#include "base/memory.h"
#include "builtins/napi/addon.h"

typedef struct addon_entry {
    napi_env env;
    addon_step step;
    void *data;
    bool ran;
} addon_entry;

static js_value run_entry(addon_entry *entry) {
    entry->ran = true;
    addon_frame frame;
    addon_frame_open(entry->env->host, &frame);
    entry->step(entry->env, entry->data);
    return addon_frame_close(entry->env, &frame, NULL);
}

js_value addon_resume(js_env *js, const js_arg *arg) {
    (void)arg;
    return run_entry(addon_host_of(js)->entering);
}

void addon_enter(napi_env env, const loop_task *task, js_value context, addon_step step, void *data) {
    addon_host *host = env->host;
    addon_entry entry = {env, step, data};
    if (!host->rt->loop.stopping) {
        runtime_callback callback = {{js_get(env->js, host->helpers.value, "resume")}, {context}};
        host->entering = &entry;
        if (callback.function.value) runtime_dispatch(host->rt, task, &callback, 0, NULL);
    }
    if (!entry.ran && !run_entry(&entry)) js_catch(env->js);
}

js_value addon_call_helper(napi_env env, const char *name, size_t count, const js_value *arguments) {
    return js_call(env->js, js_get(env->js, env->host->helpers.value, name), count, arguments);
}

bool addon_test(napi_env env, const char *name, js_value value) {
    js_value answer = HELPER(name, value);
    if (!answer) js_catch(env->js);
    return answer && js_is_truthy(env->js, answer);
}

static void on_wakeup(uv_async_t *wakeup) {
    addon_run_due_finalizers(container_of(wakeup, addon_host, wakeup));
}

static void on_closed(uv_handle_t *wakeup) {
    loop_handle_remove(&container_of(wakeup, addon_host, wakeup)->base);
}

/* This handle is older than any that an addon opens, so it closes first. Finalizers wait until those have closed too. */
static void host_close(loop_handle *base) {
    addon_host *host = container_of(base, addon_host, base);
    addon_run_cleanup_hooks(host);
    addon_stop_waking(host);
    uv_close((uv_handle_t *)&host->wakeup, on_closed);
}

static void host_init(runtime *rt, void *state) {
    addon_host *host = state;
    host->rt = rt;
    list *lists[] = {&host->addons, &host->references, &host->cleanup_hooks, &host->waiting_finalizers, &host->due_finalizers};
    for (size_t i = 0; i < COUNT_OF(lists); i++) list_init(lists[i]);
    CHECK(uv_async_init(&rt->loop.uv, &host->wakeup, on_wakeup) == 0);
    uv_unref((uv_handle_t *)&host->wakeup);
    loop_handle_add(&rt->loop, &host->base, "NodeApiFinalizer", (uv_handle_t *)&host->wakeup, host_close);
}

void addon_finish(addon_host *host) {
    while (host->unfinished_hooks > 0 && uv_run(&host->rt->loop.uv, UV_RUN_ONCE)) {
    }
    addon_run_all_finalizers(host);
}

static void host_destroy(runtime *rt, void *state) {
    addon_host *host = state;
    addon_finish(host);
    addon_free_references(host);
    addon_release_spilled(host, 0);
    buf_free(&host->spilled);
    js_ref_drop(rt->env, &host->helpers);
    for (list *link; (link = list_shift(&host->addons));) {
        napi_env env = container_of(link, struct addon, link);
        js_ref_drop(rt->env, &env->exception);
        if (env->data_finalizer) addon_finalizer_release(env->data_finalizer);
        free(env->url);
        free(env);
    }
}

addon_host *addon_host_of(js_env *js) {
    static runtime_state_type type = {sizeof(addon_host), host_init, host_destroy};
    return runtime_state(runtime_of(js), &type);
}

NAPI_CALL napi_get_version(napi_env env, uint32_t *result) {
    BEGIN(result);
    *result = NAPI_LATEST_VERSION;
    return addon_ok(env);
}

NAPI_CALL napi_get_node_version(napi_env env, const napi_node_version **result) {
    BEGIN(result);
    *result = &env->host->node_version;
    return addon_ok(env);
}

NAPI_CALL napi_get_uv_event_loop(napi_env env, uv_loop_t **result) {
    BEGIN(result);
    *result = &env->host->rt->loop.uv;
    return addon_ok(env);
}

NAPI_CALL node_api_get_module_file_name(napi_env env, const char **result) {
    BEGIN(result);
    *result = env->url;
    return addon_ok(env);
}

NAPI_CALL napi_adjust_external_memory(napi_env env, int64_t change, int64_t *result) {
    BEGIN(result);
    if (change > 0) js_report_memory(env->js, (size_t)change);
    *result = env->external_memory += change;
    return addon_ok(env);
}

NAPI_CALL napi_set_instance_data(napi_env env, void *data, napi_finalize finalize, void *hint) {
    BEGIN(true);
    if (env->data_finalizer) {
        env->data_finalizer->finalize = NULL;
        addon_finalizer_release(env->data_finalizer);
    }
    env->data = data;
    env->data_finalizer = addon_finalizer_new(env, finalize, data, hint);
    return addon_ok(env);
}

NAPI_CALL napi_get_instance_data(napi_env env, void **result) {
    BEGIN(result);
    *result = env->data;
    return addon_ok(env);
}
