#include "loop/timers.h"

#include <glib.h>

#include "base/memory.h"

struct timer_group {
    list timers;
    uint32_t delay_ms;
    uint64_t deadline_ms; /* no later than its first timer's: stopping that timer leaves it as it was */
    uint64_t arrival;     /* orders groups with equal deadlines */
    size_t heap_index;
};

static bool runs_before(const timer_group *a, const timer_group *b) {
    return a->deadline_ms != b->deadline_ms ? a->deadline_ms < b->deadline_ms : a->arrival < b->arrival;
}

static void heap_put(timer_queue *queue, size_t index, timer_group *group) {
    queue->heap[index] = group;
    group->heap_index = index;
}

/* Finds the place of `group`, starting from the vacant `index`. */
static void heap_settle(timer_queue *queue, size_t index, timer_group *group) {
    for (; index && runs_before(group, queue->heap[(index - 1) / 2]); index = (index - 1) / 2)
        heap_put(queue, index, queue->heap[(index - 1) / 2]);
    for (size_t child; (child = 2 * index + 1) < queue->count; index = child) {
        if (child + 1 < queue->count && runs_before(queue->heap[child + 1], queue->heap[child])) child++;
        if (!runs_before(queue->heap[child], group)) break;
        heap_put(queue, index, queue->heap[child]);
    }
    heap_put(queue, index, group);
}

static void group_schedule(timer_queue *queue, timer_group *group, size_t index, uint64_t deadline_ms) {
    group->deadline_ms = deadline_ms;
    group->arrival = queue->arrivals++;
    heap_settle(queue, index, group);
}

static void group_drop_if_unused(timer_queue *queue, timer_group *group) {
    if (group && group != queue->recent && list_is_empty(&group->timers)) g_hash_table_remove(queue->groups, &group->delay_ms);
}

static timer_group *group_for(timer_queue *queue, uint32_t delay_ms) {
    timer_group *previous = queue->recent;
    if (LIKELY(previous && previous->delay_ms == delay_ms)) return previous;
    if (!queue->groups) queue->groups = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, free);
    timer_group *group = g_hash_table_lookup(queue->groups, &delay_ms);
    if (!group) {
        group = MEMORY_NEW(timer_group);
        group->delay_ms = delay_ms;
        list_init(&group->timers);
        g_hash_table_insert(queue->groups, &group->delay_ms, group);
    }
    queue->recent = group;
    group_drop_if_unused(queue, previous);
    return group;
}

static void timer_unlink(timer_queue *queue, loop_timer *timer) {
    timer_group *group = timer->group;
    timer->group = NULL;
    queue->referenced -= timer->referenced;
    list_remove(&timer->link);
    if (!list_is_empty(&group->timers)) return;
    timer_group *last = queue->heap[--queue->count];
    if (last != group) heap_settle(queue, group->heap_index, last);
    group_drop_if_unused(queue, group);
}

void timer_stop(event_loop *loop, loop_timer *timer) {
    if (!timer->group) return;
    timer_unlink(&loop->timers, timer);
    loop_note(loop, &timer->task, RECORD_CANCELLED);
}

void timer_start_from(event_loop *loop, loop_timer *timer, uint32_t delay_ms, uint64_t from_ms) {
    timer_queue *queue = &loop->timers;
    timer_stop(loop, timer);
    timer_group *group = timer->group = group_for(queue, delay_ms);
    timer->deadline_ms = from_ms + delay_ms;
    if (list_is_empty(&group->timers)) {
        if (queue->count == queue->capacity) {
            queue->capacity = queue->capacity * 2 + 8;
            queue->heap = memory_resize(queue->heap, queue->capacity * sizeof(timer_group *));
        }
        group_schedule(queue, group, queue->count++, timer->deadline_ms);
    }
    list_append(&group->timers, &timer->link);
    queue->referenced += timer->referenced;
    loop_task_identify(loop, &timer->task, timer->task.kind);
    if (UNLIKELY(loop->record))
        loop_record_scheduled(loop, &timer->task, (record_event){.delay_ms = delay_ms, .deadline_ms = timer->deadline_ms});
}

void timer_set_referenced(event_loop *loop, loop_timer *timer, bool referenced) {
    if (timer->group) loop->timers.referenced += (size_t)referenced - timer->referenced;
    timer->referenced = referenced;
}

static loop_timer *first_due(timer_queue *queue) {
    while (queue->count && queue->heap[0]->deadline_ms <= queue->phase_time_ms) {
        timer_group *group = queue->heap[0];
        loop_timer *timer = container_of(group->timers.next, loop_timer, link);
        if (timer->deadline_ms <= queue->phase_time_ms) return timer;
        group_schedule(queue, group, 0, timer->deadline_ms);
    }
    return NULL;
}

loop_timer *timers_take_next(event_loop *loop, void (*on_due)(event_loop *, loop_timer *)) {
    loop_timer *timer = first_due(&loop->timers);
    if (!timer || loop->stopping || (on_due && timer->on_due != on_due)) return NULL;
    timer_unlink(&loop->timers, timer);
    if (UNLIKELY(loop->record)) loop_record_at(loop, &timer->task, RECORD_READY, timer->deadline_ms * NS_PER_MS);
    return timer;
}

void timers_run(event_loop *loop) {
    if (!loop->timers.count) return;
    loop->timers.phase_time_ms = loop_now_ns(loop) / NS_PER_MS;
    for (loop_timer *timer; (timer = timers_take_next(loop, NULL));) timer->on_due(loop, timer);
}

const loop_timer *timers_first_after(const event_loop *loop, uint64_t after_ms) {
    const loop_timer *first = NULL;
    for (size_t i = 0; i < loop->timers.count; i++) {
        LIST_EACH (link, &loop->timers.heap[i]->timers) {
            const loop_timer *timer = container_of(link, loop_timer, link);
            if (timer->deadline_ms <= after_ms) continue;
            if (!first || timer->deadline_ms < first->deadline_ms) first = timer;
            break;
        }
    }
    return first;
}

void timers_each(const event_loop *loop, void (*visit)(const loop_timer *timer, void *data), void *data) {
    for (size_t i = 0; i < loop->timers.count; i++)
        LIST_EACH (link, &loop->timers.heap[i]->timers) visit(container_of(link, loop_timer, link), data);
}

bool timers_next_deadline(const event_loop *loop, uint64_t *deadline_ms) {
    if (loop->timers.count) *deadline_ms = loop->timers.heap[0]->deadline_ms;
    return loop->timers.count;
}

void timers_free(event_loop *loop) {
    if (loop->timers.groups) g_hash_table_destroy(loop->timers.groups);
    free(loop->timers.heap);
}
