/*
 * The event loop of one thread. libuv polls; the phases, timers and thread pool are ours. One turn is: pending callbacks, poll,
 * immediates, close callbacks, timers. Timers also run once before the first turn.
 */
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <uv.h>

#include "base/list.h"
#include "loop/policy.h"
#include "loop/record.h"

typedef struct event_loop event_loop;
typedef struct timer_group timer_group;

typedef struct {
    timer_group **heap; /* the groups that have timers, soonest first */
    size_t count, capacity;
    struct _GHashTable *groups; /* by delay */
    timer_group *recent;        /* kept even when empty, since the next timer probably has the same delay */
    uint64_t arrivals;
    uint64_t phase_time_ms; /* what is due by then runs in this phase */
    size_t referenced;
} timer_queue;

/* The host keeps the immediates themselves, and these counts of them. */
typedef struct {
    uint32_t waiting, referenced;
} immediate_counts;

struct event_loop {
    uv_loop_t uv;
    loop_policy *policy;
    loop_record *record; /* NULL unless someone watches */
    loop_phase phase;
    uint64_t last_id, current_id;
    uint32_t current_tag;   /* a watcher's mark, such as a request's number, that passes from work to the work it causes */
    uint64_t first_turn_ns; /* 0 until the loop has started */
    uint64_t polled_ns;     /* when loop_skip_to_immediates was first asked after the last poll; else 0 */
    atomic_bool stopping;   /* another thread may set it, and then calls loop_wake */

    timer_queue timers;
    immediate_counts immediates;
    void (*on_immediates)(event_loop *loop);
    void (*on_turn)(event_loop *loop); /* optional; runs before each poll */
    size_t holds;                      /* other reasons to stay alive */
    list handles;

    list jobs; /* in flight */
    list finished_jobs;
    pthread_mutex_t finished_lock;
    pthread_cond_t job_finished;

    uv_prepare_t before_poll;
    uv_check_t after_poll;
    uv_timer_t alarm;

    /* Not a uv_async_t: when the woken thread takes its waker's core, libuv 1.44 has it spin for 40 microseconds. */
    uv_poll_t wakeup;
    int wakeup_fd;
    atomic_bool woken;
    atomic_uint wakers;                  /* threads that are about to write to it; the loop outlasts them */
    void (*on_wakeup)(event_loop *loop); /* optional */
};

/* 0 or a negative errno. */
int loop_init(event_loop *loop, loop_policy *policy);

/* Turns until nothing keeps the loop alive, or `stopping` is set. */
void loop_run(event_loop *loop);
bool loop_is_alive(event_loop *loop);

/*
 * Asked when the immediates phase ends. True if the rest of this turn and the next poll would find nothing to do, so that the
 * next immediates may run at once. It still lets a poll happen each millisecond, for the libuv handles that are in no list of
 * ours.
 */
bool loop_skip_to_immediates(event_loop *loop);

/* Cancels or waits for pool jobs, and closes every handle. Their callbacks free memory but must run no script. */
void loop_close_all(event_loop *loop);

/* After loop_close_all, and after the owners of bare libuv handles have closed those. */
void loop_free(event_loop *loop);

/* Ends the wait in the poll phase. Any thread may call it. */
void loop_wake(event_loop *loop);

/* For a caller whose `lock` keeps the loop in being. A thread that is woken under a lock often runs only to block on it. */
void loop_unlock_and_wake(event_loop *loop, pthread_mutex_t *lock);

static inline uint64_t loop_now_ns(event_loop *loop) {
    return loop->policy->now_ns(loop->policy);
}

/* The time, for a program that asks. On a virtual clock, asking over and over makes it pass. */
static inline uint64_t loop_tell_time_ns(event_loop *loop) {
    if (UNLIKELY(loop->policy->on_clock_read)) loop->policy->on_clock_read(loop->policy);
    return loop_now_ns(loop);
}

/* The wall clock's milliseconds. */
static inline double loop_wall_ms(event_loop *loop) {
    double origin = loop->policy->wall_origin_ms;
    return origin ? origin + (double)loop_now_ns(loop) / NS_PER_MS : policy_real_wall_ms();
}

/* Whether a poll would find nothing: no descriptor is ready, and libuv has nothing queued. */
bool loop_is_quiet(event_loop *loop);

/* Time spent waiting in the poll phase. */
uint64_t loop_idle_ns(event_loop *loop);

/* Tasks */

/* `details` holds what is particular to that sort of task. */
void loop_record_scheduled(event_loop *loop, loop_task *task, record_event details);
void loop_record_at(event_loop *loop, const loop_task *task, record_step step, uint64_t time_ns);

static inline void loop_note(event_loop *loop, const loop_task *task, record_step step) {
    if (UNLIKELY(loop->record)) loop_record_at(loop, task, step, loop_now_ns(loop));
}

/* Gives new work its identity. */
static inline void loop_task_identify(event_loop *loop, loop_task *task, const char *kind) {
    *task = (loop_task){++loop->last_id, loop->current_id, kind, 0, loop->current_tag};
}

static inline void loop_task_schedule(event_loop *loop, loop_task *task, const char *kind) {
    loop_task_identify(loop, task, kind);
    if (UNLIKELY(loop->record)) loop_record_scheduled(loop, task, (record_event){0});
}

static inline void loop_task_start(event_loop *loop, const loop_task *task) {
    loop->current_id = task->id;
    loop->current_tag = task->tag;
    loop_note(loop, task, RECORD_STARTED);
}

static inline void loop_task_end(event_loop *loop, const loop_task *task) {
    loop_note(loop, task, RECORD_ENDED);
}

/* Asked before reading a socket. */
static inline bool loop_admits(event_loop *loop, const loop_task *socket) {
    return LIKELY(!loop->policy->admit) || loop->policy->admit(loop->policy, loop, socket);
}

/* Handles: what stays open and calls back many times. Listings and teardown walk them. */

typedef struct loop_handle {
    list link;
    loop_task task;
    event_loop *loop;
    uv_handle_t *uv; /* says whether it keeps the loop alive */
    /* Starts closing; the owner calls loop_handle_remove from its close callback. Not called if `uv` is closing already. */
    void (*close)(struct loop_handle *handle);
} loop_handle;

/* `kind` is the name that process.getActiveResourcesInfo() gives, such as "TCPSocketWrap". */
void loop_handle_add(event_loop *loop, loop_handle *handle, const char *kind, uv_handle_t *uv, void (*close)(loop_handle *));
void loop_handle_remove(loop_handle *handle);
