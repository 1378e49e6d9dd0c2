#include "loop/pool.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/thread.h"

enum { DEFAULT_THREADS = 4, MOST_THREADS = 1024 };

/* Take a lane's lock before a loop's finished_lock, never after. */
typedef struct {
    const char *thread_name;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    list queue;
    size_t queued, threads;
    uint16_t last_number;
    atomic_size_t idle;
    size_t asleep;
    bool is_waking;
} lane;

static lane lanes[LANE_COUNT] = {{"gyre-cpu"}, {"gyre-file"}, {"gyre-dns"}};
static atomic_size_t threads_per_lane; /* 0 until the lanes are ready */

static void start_lanes(void) {
    const char *setting = getenv("UV_THREADPOOL_SIZE");
    long size = setting ? strtol(setting, NULL, 10) : DEFAULT_THREADS;
    for (lane *l = lanes; l < lanes + LANE_COUNT; l++) {
        pthread_mutex_init(&l->lock, NULL);
        pthread_cond_init(&l->has_work, NULL);
        list_init(&l->queue);
    }
    threads_per_lane = size == 0 ? 1 : size < 0 || size > MOST_THREADS ? MOST_THREADS : (size_t)size;
}

static void hand_back(pool_job *job) {
    event_loop *loop = job->loop;
    pthread_mutex_lock(&loop->finished_lock);
    bool was_empty = list_is_empty(&loop->finished_jobs);
    list_append(&loop->finished_jobs, &job->queue);
    pthread_cond_signal(&loop->job_finished);
    if (was_empty) loop_unlock_and_wake(loop, &loop->finished_lock);
    else pthread_mutex_unlock(&loop->finished_lock);
}

static void dequeue(lane *l, pool_job *job) {
    list_remove(&job->queue);
    job->queued = false;
    l->queued--;
}

static void do_work(pool_job *job) {
    if (job->timed) job->started_ns = loop_now_ns(job->loop);
    job->work(job);
    if (job->timed) job->finished_ns = loop_now_ns(job->loop);
}

/* Under the lock. Threads are woken one at a time, each by the last, so a burst of jobs costs the loop one wake-up. */
static bool needs_waking(lane *l) {
    if (!l->queued || !l->asleep || l->is_waking) return false;
    l->is_waking = true;
    return true;
}

static void *serve_lane(void *argument) {
    lane *l = argument;
    pthread_setname_np(pthread_self(), l->thread_name);
    pthread_mutex_lock(&l->lock);
    uint16_t number = ++l->last_number;
    for (;;) {
        while (!l->queued) {
            l->asleep++;
            pthread_cond_wait(&l->has_work, &l->lock);
            l->asleep--;
            l->is_waking = false;
        }
        pool_job *job = container_of(l->queue.next, pool_job, queue);
        dequeue(l, job);
        job->thread = number;
        l->idle--;
        bool wakes = needs_waking(l);
        pthread_mutex_unlock(&l->lock);
        if (wakes) pthread_cond_signal(&l->has_work);

        do_work(job);

        /* Idle before the loop hears of it, so that a job which follows this one finds this thread and starts no other. */
        l->idle++;
        hand_back(job);
        pthread_mutex_lock(&l->lock);
    }
    return NULL;
}

static int start_thread(lane *l) {
    pthread_t thread;
    int status = thread_start(&thread, serve_lane, l);
    if (status < 0) return status;
    pthread_detach(thread);
    l->threads++;
    l->idle++;
    return 0;
}

int pool_submit(event_loop *loop, pool_job *job, const char *kind) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_lanes);
    job->loop = loop;
    job->cancelled = false;
    job->thread = 0;
    job->timed = loop->record;
    if (job->timed) job->submitted_ns = loop_now_ns(loop);
    loop_task_schedule(loop, &job->task, kind);

    job->held = loop->policy->run_jobs;
    if (job->held) {
        list_append(&loop->jobs, &job->in_flight);
        return 0;
    }

    lane *l = &lanes[job->lane];
    pthread_mutex_lock(&l->lock);
    if (job->brief && l->queued + l->threads - l->idle < threads_per_lane) {
        pthread_mutex_unlock(&l->lock);
        list_append(&loop->jobs, &job->in_flight);
        pool_run_here(job);
        return 0;
    }
    int status = l->queued >= l->idle && l->threads < threads_per_lane ? start_thread(l) : 0;
    bool accepted = l->threads > 0;
    if (accepted) {
        list_append(&loop->jobs, &job->in_flight);
        list_append(&l->queue, &job->queue);
        job->queued = true;
        l->queued++;
    }
    bool wakes = needs_waking(l);
    pthread_mutex_unlock(&l->lock);
    if (wakes) pthread_cond_signal(&l->has_work);
    return accepted ? 0 : status;
}

void pool_submit_finished(event_loop *loop, pool_job *job, const char *kind) {
    job->loop = loop;
    loop_task_schedule(loop, &job->task, kind);
    loop_note(loop, &job->task, RECORD_READY);
    list_append(&loop->jobs, &job->in_flight);
    hand_back(job);
}

bool pool_cancel(pool_job *job) {
    lane *l = &lanes[job->lane];
    pthread_mutex_lock(&l->lock);
    bool waiting = job->queued;
    if (waiting) dequeue(l, job);
    pthread_mutex_unlock(&l->lock);
    if (!waiting && !job->held) return false;
    job->held = false;
    job->cancelled = true;
    hand_back(job);
    return true;
}

lane_load pool_lane_load(pool_lane which) {
    if (!threads_per_lane) return (lane_load){0};
    lane *l = &lanes[which];
    pthread_mutex_lock(&l->lock);
    lane_load load = {l->queued, l->threads - l->idle};
    pthread_mutex_unlock(&l->lock);
    return load;
}

size_t pool_lane_size(void) {
    return threads_per_lane;
}

void pool_run_here(pool_job *job) {
    job->held = false;
    do_work(job);
    hand_back(job);
}

static void record_outcome(event_loop *loop, const pool_job *job) {
    if (job->cancelled) {
        loop_note(loop, &job->task, RECORD_CANCELLED);
    } else if (job->timed) {
        record_write(loop->record, (record_event){job->task, job->started_ns, RECORD_WORKING, loop->phase, job->lane,
                                                  job->started_ns - job->submitted_ns, job->thread});
        loop_record_at(loop, &job->task, RECORD_READY, job->finished_ns);
    }
}

void pool_deliver(event_loop *loop) {
    list finished;
    list_init(&finished);
    pthread_mutex_lock(&loop->finished_lock);
    list_splice(&finished, &loop->finished_jobs);
    pthread_mutex_unlock(&loop->finished_lock);

    for (list *link; (link = list_shift(&finished));) {
        pool_job *job = container_of(link, pool_job, queue);
        list_remove(&job->in_flight);
        if (UNLIKELY(loop->record)) record_outcome(loop, job);
        job->done(job);
    }
}

void pool_abandon(event_loop *loop) {
    while (!list_is_empty(&loop->jobs)) {
        LIST_EACH (link, &loop->jobs) pool_cancel(container_of(link, pool_job, in_flight));
        pthread_mutex_lock(&loop->finished_lock);
        while (list_is_empty(&loop->finished_jobs)) pthread_cond_wait(&loop->job_finished, &loop->finished_lock);
        pthread_mutex_unlock(&loop->finished_lock);
        pool_deliver(loop);
    }
}
