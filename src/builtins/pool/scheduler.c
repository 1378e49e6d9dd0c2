#include "builtins/pool/scheduler.h"

#include <glib.h>

#include "base/memory.h"

static pthread_mutex_t all_lock = PTHREAD_MUTEX_INITIALIZER;
static list all_schedulers = {&all_schedulers, &all_schedulers};

scheduler *scheduler_new(bell *owner, uint32_t tasks_per_seat) {
    static uint32_t last_number;
    scheduler *s = MEMORY_NEW(scheduler);
    pthread_mutex_init(&s->lock, NULL);
    list *lists[] = {&s->waiting, &s->running, &s->finished, &s->seats, &s->idle_seats};
    for (size_t i = 0; i < COUNT_OF(lists); i++) list_init(lists[i]);
    s->joined = g_hash_table_new(NULL, NULL);
    s->owner = owner;
    s->tasks_per_seat = tasks_per_seat;
    s->references = 1;
    pthread_mutex_lock(&all_lock);
    s->number = ++last_number;
    list_append(&all_schedulers, &s->link);
    pthread_mutex_unlock(&all_lock);
    return s;
}

scheduler *scheduler_find(uint32_t number) {
    scheduler *found = NULL;
    pthread_mutex_lock(&all_lock);
    LIST_EACH (link, &all_schedulers)
        if (container_of(link, scheduler, link)->number == number) found = container_of(link, scheduler, link);
    if (found) found->references++;
    pthread_mutex_unlock(&all_lock);
    return found;
}

void scheduler_release(scheduler *s) {
    pthread_mutex_lock(&all_lock);
    bool was_last = --s->references == 0;
    if (was_last) list_remove(&s->link);
    pthread_mutex_unlock(&all_lock);
    if (!was_last) return;
    pthread_mutex_destroy(&s->lock);
    g_hash_table_destroy(s->joined);
    free(s->tasks);
    free(s);
}

/* The worker that was busy last is the likeliest to be awake still, and the others get the time to be retired. */
static bell *choose_idle(scheduler *s) {
    if (list_is_empty(&s->waiting) || list_is_empty(&s->idle_seats)) return NULL;
    pool_seat *seat = container_of(s->idle_seats.previous, pool_seat, idle_link);
    list_remove(&seat->idle_link);
    return seat->bell;
}

/* The seat may have been offered a task, which then goes to another. */
static void retire(scheduler *s, pool_seat *seat) {
    seat->retired = true;
    list_remove(&seat->idle_link);
    bell *other = choose_idle(s);
    if (other) bell_ring(other);
}

void scheduler_submit(scheduler *s, pool_task *task) {
    pthread_mutex_lock(&s->lock);
    if (task->id >= s->capacity) {
        size_t capacity = (size_t)task->id * 2 + 16;
        s->tasks = memory_resize(s->tasks, capacity * sizeof(pool_task *));
        while (s->capacity < capacity) s->tasks[s->capacity++] = NULL;
    }
    s->tasks[task->id] = task;
    list_append(&s->waiting, &task->link);
    bell_ring_and_unlock(choose_idle(s), &s->lock);
}

static pool_task *unlist(scheduler *s, pool_task *task) {
    list_remove(&task->link);
    s->tasks[task->id] = NULL;
    return task;
}

uint32_t scheduler_withdraw(scheduler *s, pool_task *task) {
    pthread_mutex_lock(&s->lock);
    uint32_t thread_id = unlist(s, task)->thread_id;
    LIST_EACH (link, &s->seats)
        if (container_of(link, pool_seat, link)->thread_id == thread_id) retire(s, container_of(link, pool_seat, link));
    pthread_mutex_unlock(&s->lock);
    return thread_id;
}

static pool_task *take_first(scheduler *s, list *tasks, uint32_t thread_id) {
    pool_task *found = NULL;
    pthread_mutex_lock(&s->lock);
    for (list *link = tasks->next; link != tasks && !found; link = link->next)
        if (container_of(link, pool_task, link)->thread_id == thread_id) found = unlist(s, container_of(link, pool_task, link));
    pthread_mutex_unlock(&s->lock);
    return found;
}

pool_task *scheduler_take_finished(scheduler *s) {
    return take_first(s, &s->finished, 0);
}

pool_task *scheduler_take_unfinished(scheduler *s, uint32_t thread_id) {
    return take_first(s, thread_id ? &s->running : &s->waiting, thread_id);
}

uint64_t scheduler_running_since(scheduler *s, const pool_task *task) {
    pthread_mutex_lock(&s->lock);
    uint64_t since_ns = task->thread_id ? task->started_ns : 0;
    pthread_mutex_unlock(&s->lock);
    return since_ns;
}

uint32_t scheduler_retire_idle(scheduler *s, uint64_t since_ns) {
    pool_seat *found = NULL;
    pthread_mutex_lock(&s->lock);
    LIST_EACH (link, &s->idle_seats) {
        pool_seat *seat = container_of(link, pool_seat, idle_link);
        if (!found && !seat->running && seat->idle_since_ns <= since_ns) found = seat;
    }
    uint32_t thread_id = found ? found->thread_id : 0;
    if (found) retire(s, found);
    pthread_mutex_unlock(&s->lock);
    return thread_id;
}

bool scheduler_forget(scheduler *s, uint32_t thread_id) {
    pthread_mutex_lock(&s->lock);
    bool had_joined = g_hash_table_remove(s->joined, GUINT_TO_POINTER(thread_id));
    pthread_mutex_unlock(&s->lock);
    return had_joined;
}

void scheduler_close(scheduler *s) {
    pthread_mutex_lock(&s->lock);
    s->owner = NULL;
    pthread_mutex_unlock(&s->lock);
}

void scheduler_join(scheduler *s, pool_seat *seat) {
    list_init(&seat->idle_link);
    pthread_mutex_lock(&s->lock);
    list_append(&s->seats, &seat->link);
    g_hash_table_add(s->joined, GUINT_TO_POINTER(seat->thread_id));
    pthread_mutex_unlock(&s->lock);
}

void scheduler_leave(scheduler *s, pool_seat *seat) {
    pthread_mutex_lock(&s->lock);
    list_remove(&seat->link);
    retire(s, seat);
    pthread_mutex_unlock(&s->lock);
}

message *scheduler_next(scheduler *s, pool_seat *seat, uint32_t *id, uint64_t now_ns) {
    message *input = NULL;
    pthread_mutex_lock(&s->lock);
    list_remove(&seat->idle_link);
    bool has_room = s->owner && !seat->retired && seat->running < s->tasks_per_seat;
    list *link = has_room ? list_shift(&s->waiting) : NULL;
    if (link) {
        pool_task *task = container_of(link, pool_task, link);
        list_append(&s->running, link);
        task->thread_id = seat->thread_id;
        task->started_ns = now_ns;
        input = task->message;
        task->message = NULL;
        *id = task->id;
        seat->running++;
    } else if (has_room) {
        /* One that has tasks in hand is offered more only after those that have none. */
        list_append(seat->running ? s->idle_seats.next : &s->idle_seats, &seat->idle_link);
        seat->idle_since_ns = now_ns;
    }
    pthread_mutex_unlock(&s->lock);
    return input;
}

bool scheduler_finish(scheduler *s, pool_seat *seat, uint32_t id, bool failed, message *outcome, uint64_t now_ns) {
    pthread_mutex_lock(&s->lock);
    pool_task *task = s->tasks[id];
    bool is_wanted = s->owner && task && task->thread_id == seat->thread_id;
    seat->running--;
    bool is_news = is_wanted && list_is_empty(&s->finished);
    if (is_wanted) {
        list_remove(&task->link);
        list_append(&s->finished, &task->link);
        task->thread_id = 0;
        task->message = outcome;
        task->failed = failed;
        task->finished_ns = now_ns;
    }
    bell_ring_and_unlock(is_news ? s->owner : NULL, &s->lock);
    return is_wanted;
}
