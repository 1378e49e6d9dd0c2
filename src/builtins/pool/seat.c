/* A pool, on one of its workers: takes tasks and hands them to serve.js. */
#include "builtins/pool/scheduler.h"
#include "runtime/dispatch.h"

/* After this long the worker's own loop turns, though tasks are waiting. */
enum { LONGEST_BATCH_NS = 1000000 };

typedef struct {
    bell bell;
    pool_seat seat;
    scheduler *scheduler;
    runtime_callback callback; /* gets a task's id and its parcel */
    bool is_taking;
} worker;

static runtime_state_type worker_type = {sizeof(worker)};

static void on_ring(bell *b) {
    worker *w = container_of(b, worker, bell);
    runtime *rt = bell_runtime(b);
    uint64_t now_ns = loop_now_ns(&rt->loop), end_ns = now_ns + LONGEST_BATCH_NS;
    w->is_taking = true;
    for (uint32_t id; !rt->loop.stopping && now_ns < end_ns; now_ns = loop_now_ns(&rt->loop)) {
        message *input = scheduler_next(w->scheduler, &w->seat, &id, now_ns);
        if (!input) break;
        runtime_dispatch(rt, &b->handle.task, &w->callback, JS_VALUES(js_number(rt->env, id), message_open(rt->env, input)));
    }
    w->is_taking = false;
    if (now_ns >= end_ns) bell_ring(b);
    bell_expect_answer(b);
}

static void on_closing(bell *b) {
    worker *w = container_of(b, worker, bell);
    scheduler_leave(w->scheduler, &w->seat);
}

static void on_closed(bell *b) {
    worker *w = container_of(b, worker, bell);
    scheduler_release(w->scheduler);
    runtime_callback_drop(bell_runtime(b)->env, &w->callback);
}

/* Once in a thread's life. It does nothing if the pool is gone. */
static js_value join_pool(js_env *env, const js_arg *arg) {
    static const bell_type type = {"PoolWorker", on_ring, on_closing, on_closed};
    worker *w = runtime_state(runtime_of(env), &worker_type);
    CHECK(!w->scheduler);
    if (!(w->scheduler = scheduler_find((uint32_t)arg[0].integer))) return js_undefined(env);
    bell_open(runtime_of(env), &w->bell, &type);
    runtime_callback_set(env, &w->callback, arg[2].value);
    w->seat = (pool_seat){.bell = &w->bell, .thread_id = (uint32_t)arg[1].integer};
    scheduler_join(w->scheduler, &w->seat);
    bell_ring(&w->bell);
    return js_undefined(env);
}

static js_value finish(js_env *env, const js_arg *arg) {
    enum { ID, FAILED, MESSAGE };
    message *outcome = message_new(env, arg + MESSAGE);
    if (!outcome) return NULL;
    runtime *rt = runtime_of(env);
    worker *w = runtime_state(rt, &worker_type);
    if (!scheduler_finish(w->scheduler, &w->seat, (uint32_t)arg[ID].integer, arg[FAILED].boolean, outcome,
                          loop_now_ns(&rt->loop)))
        message_free(env, outcome);
    if (!w->is_taking) bell_ring(&w->bell);
    return js_undefined(env);
}

static const js_binding bindings[] = {
    {"join", join_pool, {ARG_UINT32("pool"), ARG_UINT32("threadId"), ARG_FUNCTION("callback")}},
    {"finish", finish, {ARG_UINT32("id"), ARG_BOOL, ARG_MESSAGE}},
    {0},
};

JS_MODULE(poolSeat, bindings);
