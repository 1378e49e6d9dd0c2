/* Records when each worker was busy, and what it printed. Its functions and queues are not traced. */
#include <glib.h>
#include <unistd.h>

#include "base/memory.h"
#include "runtime/watch.h"
#include "tools/trace/tape.h"

typedef struct {
    loop_record record;
    list link;
    uint32_t number; /* 0 until it runs something: a spare thread may never do so */
    unsigned callbacks;
    worker_deed running, job;
} worker;

static struct {
    pthread_mutex_t lock;
    list live;
    worker_deed *deeds;
    size_t capacity;
    uint64_t written, origin_ns;
    uint32_t count;
    bool has_stopped;
} workers = {PTHREAD_MUTEX_INITIALIZER};

static uint64_t since_start(uint64_t time_ns) {
    return time_ns - MIN(time_ns, workers.origin_ns);
}

static uint64_t real_now_ns(void) {
    return policy_real_time.now_ns(&policy_real_time);
}

/* Under the lock. */
static void keep(worker_deed deed) {
    if (workers.has_stopped) return;
    worker_deed *slot = &workers.deeds[workers.written++ % workers.capacity];
    g_free(slot->text);
    *slot = deed;
}

static void on_event(loop_record *record, const record_event *event) {
    worker *w = container_of(record, worker, record);
    bool is_of_job = event->step == RECORD_WORKING || (event->step == RECORD_READY && w->job.thread);
    bool is_outermost = event->step == RECORD_STARTED ? !w->callbacks++ : event->step == RECORD_ENDED && !--w->callbacks;
    if (!is_of_job && !is_outermost) return;
    uint64_t time_ns = since_start(event->time_ns);
    worker_deed *deed = is_of_job ? &w->job : &w->running;
    pthread_mutex_lock(&workers.lock);
    if (!w->number) w->number = ++workers.count;
    if (event->step == RECORD_WORKING || event->step == RECORD_STARTED) {
        *deed = (worker_deed){
            is_of_job ? TAPE_WORKING : TAPE_STARTED, w->number, time_ns, 0, event->task.kind, event->thread, event->lane};
    } else {
        deed->end_ns = time_ns;
        keep(*deed);
        *deed = (worker_deed){0};
    }
    pthread_mutex_unlock(&workers.lock);
}

static void on_output(runtime *rt, int fd, bytes text) {
    if ((fd != STDOUT_FILENO && fd != STDERR_FILENO) || !text.length) return;
    char *copy = g_utf8_make_valid((const char *)text.data, (gssize)MIN(text.length, TAPE_LONGEST_PRINT));
    uint32_t number = container_of(rt->lasting_record, worker, record)->number;
    pthread_mutex_lock(&workers.lock);
    keep((worker_deed){TAPE_PRINT, number, since_start(real_now_ns()), .fd = (uint8_t)fd, .text = copy});
    pthread_mutex_unlock(&workers.lock);
}

static void watch_worker(runtime *rt, void *state) {
    worker *w = state;
    w->record.on_event = on_event;
    rt->on_output = on_output;
    if (!rt->preload) rt->preload = "tools/trace/script-tasks";
    watch_for_good(rt, &w->record);
    pthread_mutex_lock(&workers.lock);
    list_append(&workers.live, &w->link);
    pthread_mutex_unlock(&workers.lock);
}

/* The record itself lasts until the loop is gone. */
static void forget_worker(runtime *rt, void *state) {
    (void)rt;
    pthread_mutex_lock(&workers.lock);
    list_remove(&((worker *)state)->link);
    pthread_mutex_unlock(&workers.lock);
}

static void on_new_runtime(runtime *rt) {
    static runtime_state_type type = {sizeof(worker), watch_worker, forget_worker};
    runtime_state(rt, &type);
}

void workers_watch(size_t capacity) {
    list_init(&workers.live);
    workers.capacity = capacity;
    workers.deeds = memory_zeroed(capacity * sizeof(worker_deed));
    workers.origin_ns = real_now_ns();
    runtime_on_new(on_new_runtime);
}

void workers_stop(tape *t) {
    pthread_mutex_lock(&workers.lock);
    LIST_EACH (link, &workers.live) {
        worker_deed unfinished = container_of(link, worker, link)->running;
        unfinished.end_ns = since_start(real_now_ns());
        if (unfinished.kind) keep(unfinished);
    }
    workers.has_stopped = true;
    uint64_t first = workers.written - MIN(workers.written, workers.capacity);
    for (uint64_t i = first; i < workers.written; i++)
        buf_append(&t->deeds, bytes_at(&workers.deeds[i % workers.capacity], sizeof(worker_deed)));
    t->dropped += first;
    t->worker_count = workers.count;
    pthread_mutex_unlock(&workers.lock);
}
