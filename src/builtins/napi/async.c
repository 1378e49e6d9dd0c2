/* An addon's work on the pool's CPU lane, and its own ways of calling back from the loop. */
#include "base/memory.h"
#include "builtins/napi/addon.h"
#include "loop/pool.h"

typedef struct {
    pool_job job;
    napi_env env;
    void (*execute)(napi_env env, void *data);
    void (*complete)(napi_env env, napi_status status, void *data);
    void *data;
    js_ref context;
    bool queued, deleted;
} async_work;

static void free_work(async_work *work) {
    js_ref_drop(work->env->js, &work->context);
    free(work);
}

static void on_work(pool_job *job) {
    async_work *work = container_of(job, async_work, job);
    work->execute(work->env, work->data);
}

/* When the thread is ending, the addon may only free its memory, and that is what it does for cancelled work. */
static void complete_work(napi_env env, void *data) {
    async_work *work = data;
    work->complete(env, work->job.cancelled || work->job.loop->stopping ? napi_cancelled : napi_ok, work->data);
}

static void on_done(pool_job *job) {
    async_work *work = container_of(job, async_work, job);
    work->queued = false;
    if (work->deleted) free_work(work);
    else if (work->complete) addon_enter(work->env, &job->task, work->context.value, complete_work, work);
}

NAPI_CALL napi_create_async_work(napi_env env, napi_value resource, napi_value name, void (*execute)(napi_env, void *),
                                 void (*complete)(napi_env, napi_status, void *), void *data, async_work **result) {
    (void)resource;
    BEGIN(execute && result && name);
    async_work *work = *result = memory_allocate(sizeof *work);
    *work = (async_work){.env = env, .execute = execute, .complete = complete, .data = data};
    js_ref_set(env->js, &work->context, js_async_context(env->js));
    return addon_ok(env);
}

NAPI_CALL napi_delete_async_work(napi_env env, async_work *work) {
    BEGIN(work);
    if (work->queued) work->deleted = true;
    else free_work(work);
    return addon_ok(env);
}

NAPI_CALL napi_queue_async_work(napi_env env, async_work *work) {
    BEGIN(work);
    event_loop *loop = &env->host->rt->loop;
    REQUIRE(!work->queued && !loop->stopping, napi_generic_failure);
    work->job = (pool_job){LANE_CPU, on_work, on_done};
    work->queued = pool_submit(loop, &work->job, "addon.work") == 0;
    return addon_status(env, work->queued ? napi_ok : napi_generic_failure);
}

NAPI_CALL napi_cancel_async_work(napi_env env, async_work *work) {
    BEGIN(work);
    return addon_status(env, work->queued && pool_cancel(&work->job) ? napi_ok : napi_generic_failure);
}

/* Where a callback comes from. */
typedef struct {
    js_ref context;
    loop_task task;
} async_origin;

NAPI_CALL napi_async_init(napi_env env, napi_value resource, napi_value name, async_origin **result) {
    (void)resource;
    BEGIN(name && result);
    async_origin *origin = *result = MEMORY_NEW(async_origin);
    js_ref_set(env->js, &origin->context, js_async_context(env->js));
    loop_task_schedule(&env->host->rt->loop, &origin->task, "addon.callback");
    return addon_ok(env);
}

NAPI_CALL napi_async_destroy(napi_env env, async_origin *origin) {
    BEGIN(origin);
    js_ref_drop(env->js, &origin->context);
    free(origin);
    return addon_ok(env);
}

NAPI_CALL napi_make_callback(napi_env env, const async_origin *origin, napi_value receiver, napi_value function, size_t count,
                             const napi_value *arguments, napi_value *result) {
    BEGIN_SCRIPT(receiver && function && (arguments || count == 0) && js_is_function(env->js, function));
    js_env *js = env->js;
    runtime_callback callback = {{js_get(js, env->host->helpers.value, "attempt")},
                                 {origin ? origin->context.value : js_async_context(js)}};
    js_value outcome = runtime_dispatch(env->host->rt, origin ? &origin->task : &env->host->base.task, &callback,
                                        JS_VALUES(function, receiver, js_array(js, count, arguments)));
    return addon_give(env, outcome ? HELPER("finishAttempt", outcome) : NULL, result);
}

/* A callback scope counts as an entry into JS, so that ticks wait until the outermost one closes. It holds the outer context.
 */
NAPI_CALL napi_open_callback_scope(napi_env env, napi_value resource, const async_origin *origin, js_ref **result) {
    (void)resource;
    BEGIN(result);
    js_ref_set(env->js, *result = MEMORY_NEW(js_ref), js_async_context(env->js));
    env->callback_scopes++;
    env->host->rt->depth++;
    return origin ? addon_give(env, HELPER("enterContext", origin->context.value), NULL) : addon_ok(env);
}

NAPI_CALL napi_close_callback_scope(napi_env env, js_ref *scope) {
    BEGIN(scope);
    REQUIRE(env->callback_scopes > 0, napi_callback_scope_mismatch);
    env->callback_scopes--;
    if (!HELPER("enterContext", scope->value)) js_catch(env->js);
    js_ref_drop(env->js, scope);
    free(scope);
    if (--env->host->rt->depth == 0) runtime_checkpoint(env->host->rt);
    return addon_ok(env);
}
