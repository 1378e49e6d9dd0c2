/* Thread-safe functions: any thread queues a call, and the loop makes it. */
#include <glib.h>

#include "base/memory.h"
#include "builtins/napi/addon.h"

/* After this many calls, the loop gets a turn. */
enum { MOST_CALLS_AT_ONCE = 1000 };

typedef void (*call_converter)(napi_env env, napi_value function, void *context, void *data);

/* It is freed once its handle has closed and every thread has let go of it. */
typedef struct {
    loop_handle base;
    uv_async_t wakeup;
    napi_env env;
    js_ref function, async_context;
    call_converter call;
    napi_finalize finalize;
    void *context, *finalize_data;
    void *current; /* the data of the call that is being made */

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t has_room;
    GQueue queue;
    size_t most_queued, threads;
    bool closing, closed;
} threadsafe_function;

/* Unlocks it, and frees it if nobody is left to use it. */
static void let_go(threadsafe_function *f) {
    bool unused = f->closed && f->threads == 0;
    pthread_mutex_unlock(&f->lock);
    if (!unused) return;
    pthread_cond_destroy(&f->has_room);
    pthread_mutex_destroy(&f->lock);
    free(f);
}

static void call_finalizer(napi_env env, void *data) {
    threadsafe_function *f = data;
    f->finalize(env, f->finalize_data, f->context);
}

static void on_closed(uv_handle_t *wakeup) {
    threadsafe_function *f = container_of(wakeup, threadsafe_function, wakeup);
    /* The calls that were never made go first, without an env: the finalizer may free the context that they need. */
    for (GList *item = f->queue.head; item && f->call; item = item->next) f->call(NULL, NULL, f->context, item->data);
    g_queue_clear(&f->queue);
    if (f->finalize) addon_enter(f->env, &f->base.task, f->async_context.value, call_finalizer, f);
    js_ref_drop(f->env->js, &f->function);
    js_ref_drop(f->env->js, &f->async_context);
    loop_handle_remove(&f->base);
    pthread_mutex_lock(&f->lock);
    f->closed = true;
    let_go(f);
}

static void close_function(loop_handle *base) {
    threadsafe_function *f = container_of(base, threadsafe_function, base);
    pthread_mutex_lock(&f->lock);
    f->closing = true;
    pthread_cond_broadcast(&f->has_room);
    pthread_mutex_unlock(&f->lock);
    uv_close((uv_handle_t *)&f->wakeup, on_closed);
}

static void make_call(napi_env env, void *data) {
    threadsafe_function *f = data;
    if (f->call) f->call(env, f->function.value, f->context, f->current);
    else addon_give(env, js_call(env->js, f->function.value, 0, NULL), NULL);
}

static void on_wakeup(uv_async_t *wakeup) {
    threadsafe_function *f = container_of(wakeup, threadsafe_function, wakeup);
    for (int i = 0; i < MOST_CALLS_AT_ONCE; i++) {
        if (f->env->host->rt->loop.stopping) return;
        pthread_mutex_lock(&f->lock);
        bool has_call = !f->closing && f->queue.length > 0;
        bool is_over = f->closing || f->threads == 0;
        if (has_call) f->current = g_queue_pop_head(&f->queue);
        if (has_call) pthread_cond_signal(&f->has_room);
        pthread_mutex_unlock(&f->lock);
        if (!has_call) {
            if (is_over) close_function(&f->base);
            return;
        }
        addon_enter(f->env, &f->base.task, f->async_context.value, make_call, f);
    }
    uv_async_send(wakeup);
}

NAPI_CALL napi_create_threadsafe_function(napi_env env, napi_value function, napi_value resource, napi_value name,
                                          size_t most_queued, size_t threads, void *finalize_data, napi_finalize finalize,
                                          void *context, call_converter call, threadsafe_function **result) {
    (void)resource;
    BEGIN(name && threads > 0 && result && (function ? js_is_function(env->js, function) : call != NULL));
    threadsafe_function *f = *result = memory_allocate(sizeof *f);
    *f = (threadsafe_function){.env = env,
                               .call = call,
                               .finalize = finalize,
                               .context = context,
                               .finalize_data = finalize_data,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .has_room = PTHREAD_COND_INITIALIZER,
                               .most_queued = most_queued,
                               .threads = threads};
    js_ref_set(env->js, &f->function, function);
    js_ref_set(env->js, &f->async_context, js_async_context(env->js));
    event_loop *loop = &env->host->rt->loop;
    CHECK(uv_async_init(&loop->uv, &f->wakeup, on_wakeup) == 0);
    loop_handle_add(loop, &f->base, "ThreadSafeFunction", (uv_handle_t *)&f->wakeup, close_function);
    return addon_ok(env);
}

NAPI_CALL napi_get_threadsafe_function_context(threadsafe_function *f, void **result) {
    if (!f || !result) return napi_invalid_arg;
    *result = f->context;
    return napi_ok;
}

static bool is_full(const threadsafe_function *f) {
    return !f->closing && f->most_queued > 0 && f->queue.length >= f->most_queued;
}

NAPI_CALL napi_call_threadsafe_function(threadsafe_function *f, void *data, int mode) {
    if (!f) return napi_invalid_arg;
    pthread_mutex_lock(&f->lock);
    while (mode == napi_tsfn_blocking && is_full(f)) pthread_cond_wait(&f->has_room, &f->lock);
    napi_status status = is_full(f) ? napi_queue_full : !f->closing ? napi_ok : f->threads ? napi_closing : napi_invalid_arg;
    /* napi_closing tells the thread that it has let go. */
    if (status == napi_closing) f->threads--;
    if (status == napi_ok) {
        g_queue_push_tail(&f->queue, data);
        uv_async_send(&f->wakeup);
    }
    let_go(f);
    return status;
}

NAPI_CALL napi_acquire_threadsafe_function(threadsafe_function *f) {
    if (!f) return napi_invalid_arg;
    pthread_mutex_lock(&f->lock);
    bool closing = f->closing;
    f->threads += !closing;
    pthread_mutex_unlock(&f->lock);
    return closing ? napi_closing : napi_ok;
}

NAPI_CALL napi_release_threadsafe_function(threadsafe_function *f, int mode) {
    if (!f) return napi_invalid_arg;
    pthread_mutex_lock(&f->lock);
    bool was_held = f->threads > 0;
    f->threads -= was_held;
    if (was_held && !f->closing && (f->threads == 0 || mode == napi_tsfn_abort)) {
        f->closing = mode == napi_tsfn_abort;
        pthread_cond_broadcast(&f->has_room);
        uv_async_send(&f->wakeup);
    }
    let_go(f);
    return was_held ? napi_ok : napi_invalid_arg;
}

NAPI_CALL napi_ref_threadsafe_function(napi_env env, threadsafe_function *f) {
    BEGIN(f);
    uv_ref((uv_handle_t *)&f->wakeup);
    return addon_ok(env);
}

NAPI_CALL napi_unref_threadsafe_function(napi_env env, threadsafe_function *f) {
    BEGIN(f);
    uv_unref((uv_handle_t *)&f->wakeup);
    return addon_ok(env);
}
