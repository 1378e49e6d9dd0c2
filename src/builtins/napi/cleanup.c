/* Hooks that run, newest first, when a thread's program has ended. */
#include "base/memory.h"
#include "builtins/napi/addon.h"

typedef struct cleanup_hook cleanup_hook;

struct cleanup_hook {
    list link;
    napi_env env;
    void (*run)(void *data);
    void (*start)(cleanup_hook *hook, void *data); /* instead of `run`; it has finished when the addon removes it */
    void *data;
    bool started;
};

static cleanup_hook *add_hook(cleanup_hook hook) {
    cleanup_hook *added = memcpy(memory_allocate(sizeof hook), &hook, sizeof hook);
    list_append(&hook.env->host->cleanup_hooks, &added->link);
    return added;
}

static void remove_hook(cleanup_hook *hook) {
    hook->env->host->unfinished_hooks -= hook->started;
    list_remove(&hook->link);
    free(hook);
}

static void call_hook(napi_env env, void *data) {
    cleanup_hook *hook = data;
    list_remove(&hook->link);
    if (hook->run) {
        hook->run(hook->data);
        remove_hook(hook);
    } else if (hook->start) {
        hook->started = true;
        env->host->unfinished_hooks++;
        hook->start(hook, hook->data);
    }
}

void addon_run_cleanup_hooks(addon_host *host) {
    while (!list_is_empty(&host->cleanup_hooks)) {
        cleanup_hook *hook = container_of(host->cleanup_hooks.previous, cleanup_hook, link);
        addon_enter(hook->env, &host->base.task, NULL, call_hook, hook);
    }
}

NAPI_CALL napi_add_env_cleanup_hook(napi_env env, void (*run)(void *data), void *data) {
    BEGIN(run);
    add_hook((cleanup_hook){.env = env, .run = run, .data = data});
    return addon_ok(env);
}

NAPI_CALL napi_remove_env_cleanup_hook(napi_env env, void (*run)(void *data), void *data) {
    BEGIN(run);
    LIST_EACH (link, &env->host->cleanup_hooks) {
        cleanup_hook *hook = container_of(link, cleanup_hook, link);
        if (hook->run != run || hook->data != data) continue;
        remove_hook(hook);
        break;
    }
    return addon_ok(env);
}

NAPI_CALL napi_add_async_cleanup_hook(napi_env env, void (*start)(cleanup_hook *, void *), void *data, cleanup_hook **result) {
    BEGIN(start);
    cleanup_hook *hook = add_hook((cleanup_hook){.env = env, .start = start, .data = data});
    if (result) *result = hook;
    return addon_ok(env);
}

NAPI_CALL napi_remove_async_cleanup_hook(cleanup_hook *hook) {
    if (!hook) return napi_invalid_arg;
    remove_hook(hook);
    return napi_ok;
}
