/* The first reading of the tape: which items there are, which of them a reader cares for, and when each microtask was queued.
 */
#include "base/memory.h"
#include "tools/trace/story.h"

typedef struct {
    story *told;
    survey result;
    GHashTable *by_id;
    GHashTable *by_sentinel; /* the index of the event that queued it */
    size_t wake_index;       /* of the latest event before which the microtask queue was empty */
    item *callback, *tick;   /* `callback` stays, since its ticks and microtasks may come after its end */
    bool callback_is_running;
} surveyor;

static item *new_item(story *told, item_sort sort, const char *kind) {
    item *made = ARENA_NEW(&told->memory, item);
    made->sort = sort;
    made->kind = kind;
    made->scheduled_ns = made->working_ns = made->ready_ns = made->started_ns = made->ended_ns = NEVER;
    g_ptr_array_add(told->items, made);
    return made;
}

static item_sort sort_of(const char *kind, uint64_t id) {
    if (!id) return ITEM_SCRIPT;
    if (strcmp(kind, "TickObject") == 0) return ITEM_TICK;
    if (strcmp(kind, "Immediate") == 0) return ITEM_IMMEDIATE;
    return strcmp(kind, "Timeout") == 0 ? ITEM_TIMER : ITEM_SOURCE;
}

static item *item_of(surveyor *s, const tape_event *event) {
    item *found = g_hash_table_lookup(s->by_id, GSIZE_TO_POINTER(event->task.id));
    if (found) return found;
    found = new_item(s->told, sort_of(event->task.kind, event->task.id), event->task.kind);
    if (event->task.id) g_hash_table_insert(s->by_id, GSIZE_TO_POINTER(event->task.id), found);
    return found;
}

static void add_moment(surveyor *s, moment added) {
    g_array_append_val(s->result.moments, added);
}

static void on_scheduled(surveyor *s, item *it, const tape_event *event) {
    it->scheduled_ns = event->time_ns;
    it->is_handle = event->task.is_handle;
    it->delay_ms = event->task.delay_ms;
    if (it->delay_ms) {
        it->sort = ITEM_TIMER;
        it->ready_ns = MAX(event->task.due_ns, event->time_ns);
        /* A timer is due at its deadline, while other moments count only once they are past. */
        add_moment(s, (moment){it->ready_ns - (it->ready_ns > event->time_ns), TAPE_READY, it});
    } else if (it->sort != ITEM_SOURCE) {
        it->ready_ns = event->time_ns;
    }
    /* Builtins queue ticks and immediates of their own, so those count only if they lead to the program's code, or never run.
     */
    it->is_shown = (event->at.depth || strcmp(it->kind, "TCPServerWrap") == 0) && item_title(s->told, it);
}

static item *on_started(surveyor *s, item *it, const tape_event *event, size_t index) {
    if (it->sort == ITEM_SOURCE || it->started_ns != NEVER) {
        item *source = it;
        it = source->last_callback = new_item(s->told, ITEM_CALLBACK, source->kind);
        it->source = source;
        it->ready_ns = event->time_ns;
    }
    it->started_ns = event->time_ns;
    it->phase = event->phase;
    if (it->sort == ITEM_TICK || it->sort == ITEM_IMMEDIATE) it->is_shown = false;
    if (it->sort == ITEM_SCRIPT && strcmp(it->kind, "drained") == 0) s->told->ending.is_natural = true;
    if (it->sort == ITEM_TICK) return s->tick = it;
    s->wake_index = index;
    s->callback_is_running = true;
    return s->callback = it;
}

static item *on_ended(surveyor *s, const tape_event *event) {
    bool is_tick = sort_of(event->task.kind, event->task.id) == ITEM_TICK;
    item *ended = is_tick ? s->tick : s->callback;
    if (is_tick) s->tick = NULL;
    else s->callback_is_running = false;
    if (ended) ended->ended_ns = event->time_ns;
    return ended;
}

static item *note_task(surveyor *s, const tape_event *event, size_t index) {
    if (event->type == TAPE_ENDED) return on_ended(s, event);
    item *it = item_of(s, event);
    if (event->type == TAPE_STARTED) return on_started(s, it, event, index);
    if (event->type == TAPE_SCHEDULED) on_scheduled(s, it, event);
    if (event->type == TAPE_WORKING && event->task.thread) {
        it->working_ns = event->time_ns;
        it->thread = event->task.thread;
        it->lane = event->task.lane;
        add_moment(s, (moment){event->time_ns, TAPE_WORKING, it});
    }
    if (event->type == TAPE_READY && it->ready_ns == NEVER) {
        if (it->sort == ITEM_SOURCE) it->sort = ITEM_JOB;
        it->ready_ns = event->time_ns;
        add_moment(s, (moment){event->time_ns, TAPE_READY, it});
    }
    return it;
}

static item *add_microtask(surveyor *s, const tape_event *event, size_t index) {
    item *made = new_item(s->told, ITEM_MICROTASK, "Microtask");
    made->started_ns = made->ended_ns = event->time_ns;
    size_t after = GPOINTER_TO_SIZE(g_hash_table_lookup(s->by_sentinel, GUINT_TO_POINTER(event->at.sentinels_run)));
    after = MAX(after, s->wake_index);
    if (after >= index) return made;
    event_note *note = &s->result.notes[after];
    if (note->last) note->last->next_queued = made;
    else note->queued = made;
    return note->last = made;
}

/* The program's code was entered, or something was printed, from an empty stack. Returns the microtask that this starts. */
static item *note_entry(surveyor *s, const tape_event *event, size_t index) {
    item *microtask = event->in_microtask ? add_microtask(s, event, index) : NULL;
    item *running = microtask ? microtask : s->tick ? s->tick : s->callback_is_running ? s->callback : NULL;
    if (!running) return NULL;
    if (event->type != TAPE_PRINT && !running->function) {
        running->function = spots_at(&s->told->spots, event->call.function);
        running->resumes = event->type == TAPE_RESUME && microtask;
        if (running->resumes) running->site = spots_at(&s->told->spots, event->at.line);
    }
    running->is_shown = true;
    if (s->callback && s->callback->sort != ITEM_SCRIPT) s->callback->is_shown = true;
    if (s->callback && s->callback->source) s->callback->source->is_shown = true;
    return microtask;
}

static void note_workers(surveyor *s) {
    const buf *deeds = &s->told->tape->deeds;
    for (size_t i = 0; i < deeds->length / sizeof(worker_deed); i++) {
        const worker_deed *deed = (const worker_deed *)(const void *)deeds->data + i;
        if (deed->type == TAPE_PRINT) {
            add_moment(s, (moment){deed->start_ns, TAPE_PRINT, NULL, deed});
            continue;
        }
        item *it = new_item(s->told, deed->type == TAPE_WORKING ? ITEM_JOB : ITEM_CALLBACK, deed->kind);
        it->worker = deed->worker;
        it->thread = deed->thread;
        it->lane = deed->lane;
        *(it->thread ? &it->working_ns : &it->started_ns) = deed->start_ns;
        *(it->thread ? &it->ready_ns : &it->ended_ns) = deed->end_ns;
    }
}

static int by_time(const void *left, const void *right) {
    const moment *a = left, *b = right;
    return (a->time_ns > b->time_ns) - (a->time_ns < b->time_ns);
}

survey survey_tape(story *told) {
    const tape *t = told->tape;
    surveyor s = {told,
                  {memory_zeroed(t->count * sizeof(event_note)), g_array_new(false, false, sizeof(moment))},
                  g_hash_table_new(NULL, NULL),
                  g_hash_table_new(NULL, NULL)};
    for (size_t i = 0; i < t->count; i++) {
        const tape_event *event = tape_at(t, i);
        bool is_entry = event->type <= TAPE_RESUME ? event->at.depth == 1 : event->type == TAPE_PRINT && !event->at.depth;
        if (is_entry) s.result.notes[i].subject = note_entry(&s, event, i);
        if (event->type <= TAPE_LEAVE)
            g_hash_table_insert(s.by_sentinel, GUINT_TO_POINTER(event->at.sentinels_queued), GSIZE_TO_POINTER(i));
        if (event->type == TAPE_POLL) s.wake_index = i;
        if (event->type >= TAPE_SCHEDULED) s.result.notes[i].subject = note_task(&s, event, i);
    }
    note_workers(&s);
    /* This sort is stable. */
    g_array_sort(s.result.moments, by_time);
    uint32_t shown = 0;
    for (guint i = 0; i < told->items->len; i++) {
        item *it = told->items->pdata[i];
        if (it->is_shown) it->number = ++shown;
    }
    g_hash_table_destroy(s.by_id);
    g_hash_table_destroy(s.by_sentinel);
    return s.result;
}
