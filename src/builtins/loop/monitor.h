/*
 * Reads one loop's event record as it is written: keeps its figures, and finds the callbacks that block it. gyre:loop,
 * --warn-blocked, --metrics and the doctor are its listeners.
 */
#pragma once

#include <semaphore.h>

#include "base/histogram.h"
#include "loop/pool.h"
#include "runtime/sites.h"

enum { ROUTE_SIZE = 96, KEPT_ROUTES = 1024, PHASE_COUNT = PHASE_CLOSE + 1 };

extern const char *const monitor_phase_names[PHASE_COUNT], *const monitor_lane_names[LANE_COUNT];

/* One callback with its ticks and microtasks, or one turn's immediates. */
typedef struct {
    uint64_t number; /* 0 between callbacks */
    const char *kind;
    uint64_t start_ns, wall_ns;
    uint64_t waiting_ns; /* inside slow synchronous calls */
    uint64_t own_ns;     /* of the wall time, what was the program's doing and not a pause that the system imposed */
    blame blame;
    char place[128];        /* blame.site, as "login.cjs:9"; "" until known */
    char route[ROUTE_SIZE]; /* "POST /login", or "" */
    bool is_sync_call;      /* the blame is for such a call */
} block;

typedef struct monitor_listener monitor_listener;

/* Each callback is optional. */
struct monitor_listener {
    list link;
    uint64_t threshold_ns;  /* of `own_ns`, for the next two */
    uint64_t inspection_ns; /* optional: how often to inspect a long script, if not a little sooner than the threshold */
    /* On the sentry's thread, again and again while the block lasts. */
    void (*while_blocked)(monitor_listener *self, const block *b);
    /* On the loop's, when it has ended. It must run no script. */
    void (*on_block)(monitor_listener *self, const block *b);
    /* In the midst of a script that has run for long, and with each event. */
    void (*on_inspection)(monitor_listener *self);
    void (*on_event)(monitor_listener *self, const record_event *event);
    /* The thread is ending, and the sentry has stopped. */
    void (*on_end)(monitor_listener *self);
};

typedef struct {
    uint64_t jobs, wait_ns, run_ns, longest_wait_ns;
} lane_totals;

/* Since the monitor started, with the callback that is running counted in. */
typedef struct {
    uint64_t elapsed_ns, busy_ns, callbacks, longest_callback_ns;
    uint64_t running_ns; /* how long the present callback has run */
    uint64_t phase_ns[PHASE_COUNT];
    uint64_t delay_p50_ns, delay_p90_ns, delay_p99_ns, delay_most_ns, delay_samples;
    double delay_mean_ns;
    lane_totals lanes[LANE_COUNT];
} loop_figures;

typedef struct {
    loop_record record;
    runtime *rt;
    bool locates; /* new work is given its site */

    /* The loop's thread writes these under the lock, and other threads read them under it. */
    pthread_mutex_t lock;
    list listeners;
    block current;
    uint64_t call_start_ns; /* of the synchronous call in progress; else 0 */
    uint64_t cpu_at_start_ns;
    uint64_t started_ns, unpolled_since_ns, next_probe_ns;
    loop_figures totals;
    histogram delays;

    /* The loop's thread alone. */
    unsigned depth, call_depth;
    loop_phase phase;
    uint64_t longest_call_ns, locate_credit_ns, work_start_ns;
    block before_call; /* the blame as it was, restored if the call turns out short */
    loop_task running;
    uint32_t interrupted_site; /* where the engine placed the line that has the blame */
    uint8_t last_lane;
    uint32_t last_route;
    char (*routes)[ROUTE_SIZE];
    uint64_t inspection_ns;
    uint64_t recent_delay_ns, recent_callback_ns; /* the worst since a listener last cleared them */

    struct {
        pthread_t thread;
        sem_t wakeups;
        clockid_t cpu_clock;
        uint64_t period_ns, cpu_ns; /* the loop thread's CPU time when the sentry last looked */
        bool started, parked, stopping;
    } sentry;
} monitor;

/* Starts it on first use. */
monitor *monitor_of(runtime *rt);

/* For good: a listener is never taken off. */
void monitor_listen(monitor *m, monitor_listener *listener);

/* Any thread may call it. */
loop_figures monitor_figures(monitor *m);

/* Marks what runs now, and the work that it causes, as this request's. The query is left out. Returns the request's number. */
uint32_t monitor_note_request(monitor *m, bytes method, bytes target);

/* "" once it is too old. */
const char *monitor_route(const monitor *m, uint32_t request);

/* Under the lock: the present callback as it stands. */
block monitor_measure(monitor *m, uint64_t now_ns);

/* The CPU time of the loop's thread. */
uint64_t monitor_cpu_ns(const monitor *m);

/* For monitor.c. */
void sentry_start(monitor *m);
void sentry_stop(monitor *m);
