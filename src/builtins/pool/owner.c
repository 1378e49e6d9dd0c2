/* A pool, on the thread that made it: submits tasks, times them and hands their outcomes to index.js. */
#include <sys/param.h>

#include "base/histogram.h"
#include "base/memory.h"
#include "builtins/pool/scheduler.h"
#include "runtime/dispatch.h"

/* The callback gets one of these, the task's id, and a parcel or the id of the thread that overran. */
enum { TASK_FULFILLED, TASK_REJECTED, TASK_TIMED_OUT };

enum { MOST_IN_A_TURN = 1000, WAIT_TIME = 0, RUN_TIME = 1, HISTOGRAM_FIGURES = 3 };

typedef struct pool_owner {
    bell bell;
    scheduler *scheduler;
    js_ref object;
    runtime_callback callback;
    size_t unsettled;
    histogram *times; /* the `pool_times` that outlives the pool */
    js_ref times_object;
} pool_owner;

typedef struct {
    histogram of[2]; /* in nanoseconds */
} pool_times;

static void free_times(void *pointer) {
    pool_times *times = pointer;
    for (size_t i = 0; i < COUNT_OF(times->of); i++) histogram_reset(&times->of[i]);
    free(times);
}

static const js_native_type pool_type = {"Pool"}, times_type = {"PoolTimes", free_times};

/* For a task that has been withdrawn. */
static void task_free(pool_task *task) {
    pool_owner *owner = task->owner;
    runtime *rt = bell_runtime(&owner->bell);
    timer_stop(&rt->loop, &task->timer);
    if (task->message) message_free(rt->env, task->message);
    free(task);
    if (--owner->unsettled == 0) bell_set_referenced(&owner->bell, false);
}

static void settle(pool_task *task, int outcome, js_value detail) {
    pool_owner *owner = task->owner;
    runtime *rt = bell_runtime(&owner->bell);
    loop_task identity = task->identity;
    js_value arguments[] = {js_number(rt->env, outcome), js_number(rt->env, task->id), detail};
    task_free(task);
    runtime_dispatch(rt, &identity, &owner->callback, COUNT_OF(arguments), arguments);
}

static void on_ring(bell *b) {
    pool_owner *owner = container_of(b, pool_owner, bell);
    runtime *rt = bell_runtime(b);
    for (int count = 0; count < MOST_IN_A_TURN; count++) {
        pool_task *task = bell_is_closing(b) ? NULL : scheduler_take_finished(owner->scheduler);
        if (!task) return;
        histogram_record(&owner->times[WAIT_TIME], task->started_ns - MIN(task->started_ns, task->queued_ns), 1);
        histogram_record(&owner->times[RUN_TIME], task->finished_ns - task->started_ns, 1);
        if (UNLIKELY(rt->loop.record)) {
            loop_record_at(&rt->loop, &task->identity, RECORD_WORKING, task->started_ns);
            loop_record_at(&rt->loop, &task->identity, RECORD_READY, task->finished_ns);
        }
        message *outcome = task->message;
        task->message = NULL;
        settle(task, task->failed ? TASK_REJECTED : TASK_FULFILLED, message_open(rt->env, outcome));
    }
    if (!bell_is_closing(b)) bell_ring(b);
}

/* The timeout counts from when a worker takes the task. Nobody tells of that, so the timer looks, and starts again. */
static void on_timer(event_loop *loop, loop_timer *timer) {
    pool_task *task = container_of(timer, pool_task, timer);
    uint64_t since_ns = scheduler_running_since(task->owner->scheduler, task);
    uint64_t ran_ms = since_ns ? (loop_now_ns(loop) - since_ns) / NS_PER_MS : 0;
    if (ran_ms < task->timeout_ms) timer_start(loop, timer, task->timeout_ms - (uint32_t)ran_ms);
    else settle(task, TASK_TIMED_OUT, js_number(runtime_of_loop(loop)->env, scheduler_withdraw(task->owner->scheduler, task)));
}

static void on_closing(bell *b) {
    pool_owner *owner = container_of(b, pool_owner, bell);
    scheduler *s = owner->scheduler;
    scheduler_close(s);
    for (size_t id = 0; id < s->capacity; id++) {
        pool_task *task = s->tasks[id];
        if (!task) continue;
        scheduler_withdraw(s, task);
        task_free(task);
    }
    js_native_detach(bell_runtime(b)->env, owner->object.value);
}

static void on_closed(bell *b) {
    pool_owner *owner = container_of(b, pool_owner, bell);
    js_env *env = bell_runtime(b)->env;
    scheduler_release(owner->scheduler);
    runtime_callback_drop(env, &owner->callback);
    js_ref_drop(env, &owner->object);
    js_ref_drop(env, &owner->times_object);
    free(owner);
}

/* Gives [pool, the number by which workers join it, its times]. */
static js_value open_pool(js_env *env, const js_arg *arg) {
    static const bell_type type = {"Pool", on_ring, on_closing, on_closed};
    pool_times *times = MEMORY_NEW(pool_times);
    for (size_t i = 0; i < COUNT_OF(times->of); i++) histogram_init(&times->of[i], 1, INT64_MAX, HISTOGRAM_FIGURES);
    pool_owner *owner = MEMORY_NEW(pool_owner);
    bell_open(runtime_of(env), &owner->bell, &type);
    bell_set_referenced(&owner->bell, false);
    owner->scheduler = scheduler_new(&owner->bell, (uint32_t)arg[0].integer);
    owner->times = times->of;
    runtime_callback_set(env, &owner->callback, arg[1].value);
    js_ref_set(env, &owner->object, js_native(env, &pool_type, owner));
    js_ref_set(env, &owner->times_object, js_native(env, &times_type, times));
    return js_array(env, JS_VALUES(owner->object.value, js_number(env, owner->scheduler->number), owner->times_object.value));
}

static js_value submit(js_env *env, const js_arg *arg) {
    enum { POOL, ID, TIMEOUT, MESSAGE };
    message *input = message_new(env, arg + MESSAGE);
    if (!input) return NULL;
    pool_owner *owner = arg[POOL].native;
    event_loop *loop = &runtime_of(env)->loop;
    pool_task *task = memory_allocate(sizeof *task);
    *task = (pool_task){.message = input,
                        .id = (uint32_t)arg[ID].integer,
                        .timeout_ms = (uint32_t)arg[TIMEOUT].integer,
                        .queued_ns = loop_now_ns(loop),
                        .owner = owner};
    loop_task_schedule(loop, &task->identity, "Pool.run");
    timer_init(&task->timer, "Pool.timeout", on_timer);
    if (task->timeout_ms) timer_start(loop, &task->timer, task->timeout_ms);
    /* With more in flight, this thread's core is better left to the workers. */
    if (owner->unsettled++ == 0) {
        bell_set_referenced(&owner->bell, true);
        bell_expect_answer(&owner->bell);
    }
    scheduler_submit(owner->scheduler, task);
    return js_undefined(env);
}

/* Gives the id of the thread that must be stopped, or 0. */
static js_value cancel(js_env *env, const js_arg *arg) {
    scheduler *s = ((pool_owner *)arg[0].native)->scheduler;
    CHECK((size_t)arg[1].integer < s->capacity && s->tasks[arg[1].integer]);
    pool_task *task = s->tasks[arg[1].integer];
    uint32_t thread_id = scheduler_withdraw(s, task);
    loop_note(&runtime_of(env)->loop, &task->identity, RECORD_CANCELLED);
    task_free(task);
    return js_number(env, thread_id);
}

/* Gives the id of a task that the thread was running or, for thread 0, that is waiting; undefined if there is none. */
static js_value drop_unfinished(js_env *env, const js_arg *arg) {
    pool_task *task = scheduler_take_unfinished(((pool_owner *)arg[0].native)->scheduler, (uint32_t)arg[1].integer);
    if (!task) return js_undefined(env);
    uint32_t id = task->id;
    task_free(task);
    return js_number(env, id);
}

static js_value retire_idle(js_env *env, const js_arg *arg) {
    uint64_t now_ns = loop_now_ns(&runtime_of(env)->loop), idle_ns = (uint64_t)arg[1].integer * NS_PER_MS;
    return js_number(env, scheduler_retire_idle(((pool_owner *)arg[0].native)->scheduler, now_ns - MIN(now_ns, idle_ns)));
}

static js_value forget_worker(js_env *env, const js_arg *arg) {
    return js_boolean(env, scheduler_forget(((pool_owner *)arg[0].native)->scheduler, (uint32_t)arg[1].integer));
}

static js_value close_pool(js_env *env, const js_arg *arg) {
    bell_close(&((pool_owner *)arg[0].native)->bell);
    return js_undefined(env);
}

/* Leaves the count, and in milliseconds the mean, deviation, least, most and one percentile, in the slots. */
static js_value read_times(js_env *env, const js_arg *arg) {
    const histogram *h = &((pool_times *)arg[0].native)->of[arg[1].integer];
    double figures[] = {histogram_mean(h), histogram_deviation(h), (double)histogram_least(h), (double)histogram_most(h),
                        (double)histogram_percentile(h, arg[2].number)};
    js_slots(env)[0] = (double)h->count;
    for (size_t i = 0; i < COUNT_OF(figures); i++) js_slots(env)[i + 1] = h->count ? figures[i] / NS_PER_MS : 0;
    return js_undefined(env);
}

#define ARG_POOL ARG_NATIVE(&pool_type, "pool")

static const js_binding bindings[] = {
    {"open", open_pool, {ARG_INTEGER(1, UINT32_MAX, "options.concurrentTasksPerWorker"), ARG_FUNCTION("callback")}},
    {"submit", submit, {ARG_POOL, ARG_UINT32("id"), ARG_INTEGER(0, INT32_MAX, "options.timeout"), ARG_MESSAGE}},
    {"cancel", cancel, {ARG_POOL, ARG_UINT32("id")}},
    {"dropUnfinished", drop_unfinished, {ARG_POOL, ARG_UINT32("threadId")}},
    {"retireIdle", retire_idle, {ARG_POOL, ARG_UINT32("idleTimeout")}},
    {"forgetWorker", forget_worker, {ARG_POOL, ARG_UINT32("threadId")}},
    {"close", close_pool, {ARG_POOL}},
    {"readTimes",
     read_times,
     {ARG_NATIVE(&times_type, "times"), ARG_INTEGER(WAIT_TIME, RUN_TIME, "kind"), ARG_NUMBER("percent")}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(TASK_FULFILLED), JS_CONSTANT(TASK_REJECTED), JS_CONSTANT(WAIT_TIME), JS_CONSTANT(RUN_TIME), {0}};

JS_MODULE(pool, bindings, constants);
