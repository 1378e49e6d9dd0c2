/* Who waits on which address of shared memory, for Atomics.wait, waitAsync and notify on every thread. */
#include <math.h>

#include "base/memory.h"
#include "base/spin.h"
#include "engine/interrupts.h"
#include "loop/timers.h"
#include "runtime/bell.h"
#include "runtime/dispatch.h"

/* In the order of OUTCOMES in index.js. */
typedef enum { WAIT_OK, WAIT_NOT_EQUAL, WAIT_TIMED_OUT, WAIT_PENDING } wait_outcome;

typedef struct {
    pthread_mutex_t lock;
    list waiters; /* oldest first */
} bucket;

typedef struct {
    list link; /* under the bucket's lock */
    const void *address;
    atomic_bool notified;
    js_env *env;
    bell *bell; /* NULL if the thread itself is waiting */
} waiter;

typedef struct {
    waiter base;
    bell bell;
    loop_timer timer;
    js_ref view;
    runtime_callback callback;
} async_waiter;

static bucket buckets[61];

static void init_buckets(void) {
    for (bucket *b = buckets; b < buckets + COUNT_OF(buckets); b++) {
        pthread_mutex_init(&b->lock, NULL);
        list_init(&b->waiters);
    }
}

static bucket *lock_bucket(const void *address) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, init_buckets);
    bucket *b = &buckets[(uintptr_t)address / sizeof(int32_t) % COUNT_OF(buckets)];
    pthread_mutex_lock(&b->lock);
    return b;
}

/* The arguments that every binding here starts with. */
enum { VIEW, OFFSET, EXPECTED, TIMEOUT, CALLBACK };
#define ARG_ADDRESS ARG_BYTES("typedArray"), ARG_SIZE("offset")

static size_t width_of(js_env *env, const js_arg *arg) {
    return js_type_of(env, arg[EXPECTED].value) == JS_BIGINT ? sizeof(int64_t) : sizeof(int32_t);
}

static const void *address_of(js_env *env, const js_arg *arg, size_t width) {
    if ((size_t)arg[OFFSET].integer + width <= arg[VIEW].bytes.length) return arg[VIEW].bytes.data + arg[OFFSET].integer;
    return js_throw_error(env, JS_RANGE_ERROR, NULL, "Invalid atomic access index");
}

static bool holds_expected(js_env *env, const js_arg *arg, const void *address) {
    js_value expected = arg[EXPECTED].value;
    if (width_of(env, arg) == sizeof(int64_t)) return *(const _Atomic uint64_t *)address == js_bigint_value(env, expected);
    return *(const _Atomic int32_t *)address == js_number_value(env, expected);
}

/* The comparison is under the lock, so that no notification can fall between it and the wait. */
static wait_outcome enlist(js_env *env, const js_arg *arg, waiter *w) {
    list_init(&w->link);
    bucket *b = lock_bucket(w->address);
    wait_outcome outcome = !holds_expected(env, arg, w->address) ? WAIT_NOT_EQUAL
                           : arg[TIMEOUT].number > 0             ? WAIT_PENDING
                                                                 : WAIT_TIMED_OUT;
    if (outcome == WAIT_PENDING) list_append(&b->waiters, &w->link);
    pthread_mutex_unlock(&b->lock);
    return outcome;
}

/* Afterwards no notifier is using the waiter. */
static wait_outcome withdraw(waiter *w) {
    bucket *b = lock_bucket(w->address);
    list_remove(&w->link);
    pthread_mutex_unlock(&b->lock);
    return w->notified ? WAIT_OK : WAIT_TIMED_OUT;
}

static void spin_for(const waiter *w) {
    static runtime_state_type spinner_type = {sizeof(spinner)};
    spinner *s = runtime_state(runtime_of(w->env), &spinner_type);
    if (!spin_is_worthwhile(s)) return;
    while (spin_goes_on(s, w->notified, uv_hrtime())) continue;
}

static js_value wait_here(js_env *env, const js_arg *arg) {
    waiter w = {.address = address_of(env, arg, width_of(env, arg)), .env = env};
    if (!w.address) return NULL;
    wait_outcome outcome = enlist(env, arg, &w);
    if (outcome != WAIT_PENDING) return js_number(env, outcome);

    bool has_deadline = arg[TIMEOUT].number < (double)(INT64_MAX / NS_PER_MS);
    uint64_t deadline_ns = has_deadline ? uv_hrtime() + (uint64_t)(arg[TIMEOUT].number * NS_PER_MS) : UINT64_MAX;
    struct timespec deadline = js_deadline_at(deadline_ns);
    if (arg[TIMEOUT].number * NS_PER_MS > SPIN_NS) spin_for(&w);
    while (!w.notified && !js_is_interrupted(env) && uv_hrtime() < deadline_ns) js_park(env, has_deadline ? &deadline : NULL);
    outcome = withdraw(&w);
    return js_number(env, js_is_interrupted(env) ? WAIT_PENDING : outcome);
}

static void finish_async(async_waiter *w) {
    runtime *rt = bell_runtime(&w->bell);
    bell_close(&w->bell);
    js_value outcome = js_number(rt->env, w->base.notified ? WAIT_OK : WAIT_TIMED_OUT);
    runtime_dispatch(rt, &w->bell.handle.task, &w->callback, 1, &outcome);
}

static void on_notified(bell *b) {
    finish_async(container_of(b, async_waiter, bell));
}

static void on_timeout(event_loop *loop, loop_timer *timer) {
    (void)loop;
    finish_async(container_of(timer, async_waiter, timer));
}

static void on_closing(bell *b) {
    async_waiter *w = container_of(b, async_waiter, bell);
    withdraw(&w->base);
    timer_stop(&bell_runtime(b)->loop, &w->timer);
}

static void on_closed(bell *b) {
    async_waiter *w = container_of(b, async_waiter, bell);
    js_ref_drop(w->base.env, &w->view);
    runtime_callback_drop(w->base.env, &w->callback);
    free(w);
}

/* As in Node, the wait does not keep the loop alive. */
static js_value wait_async(js_env *env, const js_arg *arg) {
    static const bell_type type = {"AtomicsWait", on_notified, on_closing, on_closed};
    const void *address = address_of(env, arg, width_of(env, arg));
    if (!address) return NULL;
    async_waiter *w = MEMORY_NEW(async_waiter);
    event_loop *loop = &runtime_of(env)->loop;
    w->base = (waiter){.address = address, .env = env, .bell = &w->bell};
    bell_open(runtime_of(env), &w->bell, &type);
    bell_set_referenced(&w->bell, false);
    timer_init(&w->timer, type.kind, on_timeout);
    timer_set_referenced(loop, &w->timer, false);
    js_ref_set(env, &w->view, arg[VIEW].value);
    runtime_callback_set(env, &w->callback, arg[CALLBACK].value);

    wait_outcome outcome = enlist(env, arg, &w->base);
    if (outcome != WAIT_PENDING) bell_close(&w->bell);
    /* Timers count whole milliseconds: one more keeps this from ending early. */
    else if (arg[TIMEOUT].number < INT32_MAX) timer_start(loop, &w->timer, (uint32_t)ceil(arg[TIMEOUT].number) + 1);
    return js_number(env, outcome);
}

static js_value notify(js_env *env, const js_arg *arg) {
    const void *address = address_of(env, arg, sizeof(int32_t));
    if (!address) return NULL;
    size_t woken = 0;
    js_sleeper *last = NULL; /* woken after the lock, which it takes next, has been released */
    bucket *b = lock_bucket(address);
    for (list *link = b->waiters.next; link != &b->waiters && (double)woken < arg[2].number;) {
        waiter *w = container_of(link, waiter, link);
        link = link->next;
        if (w->address != address) continue;
        list_remove(&w->link);
        w->notified = true;
        js_wake(last);
        last = w->bell ? NULL : js_unpark_later(w->env);
        if (w->bell) bell_ring(w->bell);
        woken++;
    }
    pthread_mutex_unlock(&b->lock);
    js_wake(last);
    return js_number(env, (double)woken);
}

static const js_binding bindings[] = {
    {"wait", wait_here, {ARG_ADDRESS, ARG_VALUE, ARG_NUMBER("timeout")}, BINDING_BLOCKS},
    {"waitAsync", wait_async, {ARG_ADDRESS, ARG_VALUE, ARG_NUMBER("timeout"), ARG_FUNCTION("callback")}},
    {"notify", notify, {ARG_ADDRESS, ARG_NUMBER("count")}},
    {0},
};

JS_MODULE(waiters, bindings);
