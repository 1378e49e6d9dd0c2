/* The thread that notices a block while it lasts. It sleeps for good whenever the loop has been idle for one period. */
#include "base/thread.h"
#include "builtins/loop/monitor.h"
#include "engine/interrupts.h"

enum { MOST_LISTENERS = 8 };

static void *keep_watch(void *argument) {
    monitor *m = argument;
    pthread_setname_np(pthread_self(), "gyre-sentry");
    for (uint64_t seen_callbacks = 0;;) {
        pthread_mutex_lock(&m->lock);
        if (m->sentry.stopping) break;
        m->sentry.cpu_ns = monitor_cpu_ns(m);
        block present = monitor_measure(m, loop_now_ns(&m->rt->loop));
        monitor_listener *due[MOST_LISTENERS];
        size_t due_count = 0;
        LIST_EACH (link, &m->listeners) {
            monitor_listener *l = container_of(link, monitor_listener, link);
            if (present.number && l->while_blocked && present.own_ns >= l->threshold_ns && due_count < MOST_LISTENERS)
                due[due_count++] = l;
        }
        bool parks = m->sentry.parked = !present.number && seen_callbacks == m->totals.callbacks;
        seen_callbacks = m->totals.callbacks;
        uint64_t period_ns = m->sentry.period_ns;
        pthread_mutex_unlock(&m->lock);

        for (size_t i = 0; i < due_count; i++) due[i]->while_blocked(due[i], &present);
        if (parks) sem_wait(&m->sentry.wakeups);
        struct timespec next = js_deadline_at(policy_real_time.now_ns(&policy_real_time) + period_ns);
        sem_clockwait(&m->sentry.wakeups, CLOCK_MONOTONIC, &next);
    }
    pthread_mutex_unlock(&m->lock);
    return NULL;
}

void sentry_start(monitor *m) {
    sem_init(&m->sentry.wakeups, 0, 0);
    m->sentry.started = thread_start(&m->sentry.thread, keep_watch, m) == 0;
}

void sentry_stop(monitor *m) {
    pthread_mutex_lock(&m->lock);
    m->sentry.stopping = true;
    pthread_mutex_unlock(&m->lock);
    sem_post(&m->sentry.wakeups);
    sem_post(&m->sentry.wakeups);
    pthread_join(m->sentry.thread, NULL);
}
