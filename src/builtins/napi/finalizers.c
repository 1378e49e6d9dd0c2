/* The collector lets go of values at any time, and of buffers on any thread. Their finalizers then run from the loop. */
#include "base/memory.h"
#include "builtins/napi/addon.h"

/* For all threads, since a finalizer may be released after its host has gone. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

addon_finalizer *addon_finalizer_new(napi_env env, napi_finalize finalize, void *data, void *hint) {
    addon_finalizer *finalizer = memory_allocate(sizeof *finalizer);
    *finalizer = (addon_finalizer){.env = env, .finalize = finalize, .data = data, .hint = hint};
    pthread_mutex_lock(&lock);
    list_append(&env->host->waiting_finalizers, &finalizer->link);
    pthread_mutex_unlock(&lock);
    return finalizer;
}

void addon_finalizer_release(addon_finalizer *finalizer) {
    pthread_mutex_lock(&lock);
    if (finalizer->env) {
        addon_host *host = finalizer->env->host;
        list_remove(&finalizer->link);
        list_append(&host->due_finalizers, &finalizer->link);
        if (!host->is_closed) uv_async_send(&host->wakeup);
    } else {
        free(finalizer);
    }
    pthread_mutex_unlock(&lock);
}

void addon_stop_waking(addon_host *host) {
    pthread_mutex_lock(&lock);
    host->is_closed = true;
    pthread_mutex_unlock(&lock);
}

static void call_finalizer(napi_env env, void *data) {
    const addon_finalizer *finalizer = data;
    finalizer->finalize(env, finalizer->data, finalizer->hint);
}

/* Of those that still wait the newest goes first, so that an addon's instance data outlasts its objects. */
static bool run_next(addon_host *host, bool even_waiting) {
    pthread_mutex_lock(&lock);
    list *due = list_shift(&host->due_finalizers), *waiting = &host->waiting_finalizers;
    list *link = due || !even_waiting || list_is_empty(waiting) ? due : waiting->previous;
    bool found = link;
    addon_finalizer copy = {0};
    if (found) {
        addon_finalizer *next = container_of(link, addon_finalizer, link);
        copy = *next;
        next->env = NULL;
        next->reference = NULL;
        if (due) free(next);
        else list_remove(link);
    }
    pthread_mutex_unlock(&lock);
    if (copy.reference) addon_reference_expire(copy.reference);
    if (copy.finalize) addon_enter(copy.env, &host->base.task, NULL, call_finalizer, &copy);
    return found;
}

void addon_run_due_finalizers(addon_host *host) {
    while (run_next(host, false)) {
    }
}

void addon_run_all_finalizers(addon_host *host) {
    while (run_next(host, true)) {
    }
}

NAPI_CALL node_api_post_finalizer(napi_env env, napi_finalize finalize, void *data, void *hint) {
    BEGIN(true);
    addon_finalizer_release(addon_finalizer_new(env, finalize, data, hint));
    return addon_ok(env);
}
