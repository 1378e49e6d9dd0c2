/* The second reading of the tape, which makes the steps. */
#include "tools/trace/story.h"

#include <stdlib.h>

/* A line that takes this long gets a step for it if something is kept waiting, or if it takes five times as long. */
#define NOTABLE_NS (10 * NS_PER_MS)

void board_init(board *b, const story *told) {
    *b = (board){0};
    for (int i = 0; i < PLACE_COUNT; i++) list_init(&b->places[i]);
    for (guint i = 0; i < told->items->len; i++) ((item *)told->items->pdata[i])->place = PLACE_NONE;
}

void board_move(board *b, item *moved, place to) {
    if (moved->place == to) return;
    if (moved->place) list_remove(&moved->link);
    if (to) list_append(&b->places[to], &moved->link);
    b->counts[moved->place]--;
    b->counts[to]++;
    moved->place = to;
}

typedef struct {
    story *told;
    survey survey;
    board board;
    guint next_moment;
    uint64_t now_ns, acted_ns; /* `acted_ns` is when the program's code last made a step */
    loop_phase phase;
    frame *top;
    const spot *line;
    const spot *last_line, *last_function; /* these stay when the stack empties */
    item *callback, *running;
} teller;

static step *last_step(const teller *t) {
    return t->told->steps->len ? story_step(t->told, t->told->steps->len - 1) : NULL;
}

static step *add_step(teller *t, step_type type) {
    step *last = last_step(t);
    /* What a statement does stands in for the statement itself. */
    bool replaces = last && last->type == STEP_LINE && last->top == t->top && last->line == t->line &&
                    (type == STEP_PRINT || type == STEP_SCHEDULE || type == STEP_CANCEL);
    if (!replaces) g_array_set_size(t->told->steps, t->told->steps->len + 1);
    step *made = last_step(t);
    *made = (step){type, t->phase, t->now_ns, t->top, t->line};
    if (t->running && t->running->is_shown && (t->top || type == STEP_START || type == STEP_PRINT)) made->running = t->running;
    return made;
}

static step *move(teller *t, step_type type, item *subject, place to) {
    board_move(&t->board, subject, to);
    step *made = add_step(t, type);
    made->subject = subject;
    made->place = to;
    return made;
}

static item *first_in(const teller *t, place where) {
    return t->board.counts[where] ? container_of(t->board.places[where].next, item, link) : NULL;
}

static item *longest_waiting(const teller *t, place except) {
    item *longest = NULL;
    for (place queue = PLACE_TICKS; queue < PLACE_COUNT; queue++) {
        item *first = queue == except ? NULL : first_in(t, queue);
        if (first && (!longest || first->ready_ns < longest->ready_ns)) longest = first;
    }
    return longest;
}

/* The stack */

static void push(teller *t, const spot *function, const spot *site) {
    frame *made = ARENA_NEW(&t->told->memory, frame);
    g_ptr_array_add(t->told->frames, made);
    *made =
        (frame){t->top, t->told->frames->len, t->top ? t->top->depth + 1 : 1, function, site, t->now_ns, t->told->tape->end_ns};
    t->top = made;
}

/* Each event knows the depth, which mends the stack where an end went unreported or a start was dropped. */
static void set_depth(teller *t, uint32_t depth) {
    for (; t->top && t->top->depth > depth; t->top = t->top->caller) t->top->end_ns = t->now_ns;
    while ((t->top ? t->top->depth : 0) < depth) push(t, NULL, NULL);
    if (!t->top) t->line = NULL;
}

static const spot *spot_of(teller *t, uint32_t mark) {
    return spots_at(&t->told->spots, mark);
}

/* Items */

static bool is_thread_free(const teller *t, const item *job) {
    LIST_EACH (link, &t->board.places[PLACE_THREAD]) {
        const item *other = container_of(link, item, link);
        if (other->lane == job->lane && other->thread == job->thread) return false;
    }
    return true;
}

static void start_work(teller *t, item *job) {
    if (job->place == PLACE_POOL_QUEUE && is_thread_free(t, job)) move(t, STEP_WORK, job, PLACE_THREAD);
}

place item_queue(const item *it) {
    if (it->sort == ITEM_TICK) return PLACE_TICKS;
    if (it->sort == ITEM_MICROTASK) return PLACE_MICROTASKS;
    if (it->sort == ITEM_IMMEDIATE) return PLACE_IMMEDIATES;
    if (it->sort == ITEM_TIMER) return PLACE_TIMERS;
    return it->phase == PHASE_MAIN ? PLACE_POLL : (place)(PLACE_TIMERS + it->phase - PHASE_TIMERS);
}

static void make_ready(teller *t, item *it) {
    if (it->place && it->place < PLACE_TICKS) move(t, STEP_READY, it, item_queue(it));
}

static void note_origin(teller *t, item *it) {
    item *running = t->running ? t->running : t->callback;
    it->cause = running && !running->is_shown ? running->cause : running;
    if (it->resumes) {
        it->scheduler = it->function;
    } else if (t->top) {
        it->site = t->line;
        it->scheduler = t->top->function;
    } else if (it->sort == ITEM_MICROTASK && t->last_line) {
        it->site = t->last_line;
        it->scheduler = t->last_function;
    } else if (running) {
        it->site = running->site;
        it->scheduler = running->scheduler;
        it->is_indirect = true;
    }
}

static void schedule(teller *t, item *it) {
    note_origin(t, it);
    if (!it->is_shown) return;
    bool waits_elsewhere = it->sort == ITEM_TIMER || it->sort == ITEM_JOB || it->sort == ITEM_SOURCE;
    move(t, STEP_SCHEDULE, it, it->thread ? PLACE_POOL_QUEUE : waits_elsewhere ? PLACE_BACKGROUND : item_queue(it));
    if (it->working_ns <= t->now_ns) start_work(t, it);
}

static void start(teller *t, item *it) {
    if (it->source) {
        it->cause = it->source->cause;
        it->site = it->source->site;
        it->scheduler = it->source->scheduler;
        it->scheduled_ns = it->source->scheduled_ns;
        if (it->is_shown) move(t, STEP_READY, it, item_queue(it));
    }
    t->running = it;
    if (it->sort != ITEM_TICK && it->sort != ITEM_MICROTASK) t->callback = it;
    t->last_line = NULL;
    if (!it->is_shown) return;
    make_ready(t, it);
    place from = it->place;
    move(t, STEP_START, it, PLACE_NONE)->rival = longest_waiting(t, from);
}

static void end(teller *t, item *it) {
    t->running = it->sort == ITEM_TICK && t->callback && t->callback->ended_ns >= t->now_ns ? t->callback : NULL;
    item *source = it->source;
    if (source && source->place == PLACE_BACKGROUND && !source->is_handle && source->last_callback == it)
        move(t, STEP_CANCEL, source, PLACE_NONE);
}

/* Time */

static void tell_worker_print(teller *t, const worker_deed *deed) {
    step made = {STEP_PRINT, t->phase, t->now_ns, t->top, t->line, .printed = deed->text, deed->fd, deed->worker};
    g_array_append_val(t->told->steps, made);
}

static void pass_moments(teller *t, uint64_t until_ns) {
    for (; t->next_moment < t->survey.moments->len; t->next_moment++) {
        const moment *m = &g_array_index(t->survey.moments, moment, t->next_moment);
        if (m->time_ns >= until_ns) return;
        t->now_ns = MAX(t->now_ns, MIN(m->type == TAPE_READY ? m->subject->ready_ns : m->time_ns, t->told->tape->end_ns));
        if (m->type == TAPE_WORKING) start_work(t, m->subject);
        else if (m->type == TAPE_READY) make_ready(t, m->subject);
        else tell_worker_print(t, m->deed);
    }
}

static void pass_time(teller *t, uint64_t until_ns) {
    pass_moments(t, until_ns);
    t->now_ns = MAX(t->now_ns, until_ns);
    uint64_t busy_ns = t->now_ns - t->acted_ns;
    t->acted_ns = t->now_ns;
    if (!t->top || busy_ns < NOTABLE_NS) return;
    item *waiting = longest_waiting(t, PLACE_NONE);
    if (waiting && t->now_ns - waiting->ready_ns < NOTABLE_NS) waiting = NULL;
    if (!waiting && busy_ns < 5 * NOTABLE_NS) return;
    step *made = add_step(t, STEP_BUSY);
    made->rival = waiting;
    made->busy_ns = busy_ns;
}

static void sleep_if_idle(teller *t) {
    t->running = t->callback = NULL;
    const size_t *counts = t->board.counts;
    bool has_work = counts[PLACE_BACKGROUND] || counts[PLACE_POOL_QUEUE] || counts[PLACE_THREAD];
    if (!has_work || longest_waiting(t, PLACE_NONE) || last_step(t)->type == STEP_SLEEP) return;
    add_step(t, STEP_SLEEP);
}

/* Events */

/* A callback and the function that it goes straight into start in one step. */
static bool has_bare_start(const teller *t) {
    const step *last = last_step(t);
    return last && last->type == STEP_START && !last->top;
}

static void tell_entry(teller *t, const tape_event *event, item *microtask) {
    set_depth(t, event->at.depth - 1);
    if (microtask) start(t, microtask);
    push(t, spot_of(t, event->call.function), t->top ? spot_of(t, event->call.other_line) : NULL);
    t->line = spot_of(t, event->at.line);
    if (has_bare_start(t)) {
        last_step(t)->top = t->top;
        last_step(t)->line = t->line;
    } else {
        add_step(t, event->type == TAPE_ENTER ? STEP_CALL : STEP_RESUME);
    }
}

static void tell_exit(teller *t, const tape_event *event) {
    t->last_line = spot_of(t, event->call.other_line);
    t->last_function = spot_of(t, event->call.function);
    step *made = add_step(t, event->type == TAPE_AWAIT ? STEP_AWAIT : event->type == TAPE_YIELD ? STEP_YIELD : STEP_RETURN);
    made->function = t->last_function;
    if (event->type != TAPE_LEAVE) made->line = t->last_line;
    if (!t->top && t->running && t->running->sort == ITEM_MICROTASK) t->running->ended_ns = t->now_ns;
}

static void tell_event(teller *t, const tape_event *event, item *subject) {
    if (event->type <= TAPE_RESUME) {
        tell_entry(t, event, subject);
        return;
    }
    set_depth(t, event->at.depth);
    if (t->top) t->line = spot_of(t, event->at.line);
    switch (event->type) {
    case TAPE_LINE:
        if (t->top && !t->top->function) t->top->function = spot_of(t, event->call.function);
        add_step(t, STEP_LINE);
        break;
    case TAPE_PRINT: {
        if (subject) start(t, subject);
        step *made = add_step(t, STEP_PRINT);
        made->printed = tape_printed_text(t->told->tape, event);
        made->fd = (uint8_t)event->print.fd;
        break;
    }
    case TAPE_POLL: sleep_if_idle(t); break;
    case TAPE_SCHEDULED: schedule(t, subject); break;
    case TAPE_WORKING: start_work(t, subject); break;
    case TAPE_READY: make_ready(t, subject); break;
    case TAPE_STARTED: start(t, subject); break;
    case TAPE_ENDED:
        if (subject) end(t, subject);
        break;
    case TAPE_CANCELLED:
        if (subject->place) move(t, STEP_CANCEL, subject, PLACE_NONE);
        break;
    default: tell_exit(t, event);
    }
}

void story_tell(story *told, const tape *recorded, story_ending ending) {
    *told = (story){recorded, ending, .items = g_ptr_array_new(), g_ptr_array_new(), g_array_new(false, false, sizeof(step))};
    spots_init(&told->spots, recorded->files);
    teller t = {told, survey_tape(told)};
    board_init(&t.board, told);
    if (recorded->count) t.now_ns = t.acted_ns = tape_at(recorded, 0)->time_ns;
    if (recorded->dropped) add_step(&t, STEP_DROPPED);
    for (size_t i = 0; i < recorded->count; i++) {
        const tape_event *event = tape_at(recorded, i);
        if (event->type <= TAPE_RESUME && has_bare_start(&t)) t.now_ns = t.acted_ns = event->time_ns;
        else pass_time(&t, event->time_ns);
        if (event->type != TAPE_WORKING && event->type != TAPE_READY) t.phase = event->phase;
        tell_event(&t, event, t.survey.notes[i].subject);
        for (item *microtask = t.survey.notes[i].queued; microtask; microtask = microtask->next_queued) {
            microtask->scheduled_ns = microtask->ready_ns = t.now_ns;
            schedule(&t, microtask);
        }
    }
    pass_time(&t, recorded->end_ns);
    /* Workers keep the real clock, which may be ahead of a virtual one. */
    for (guint i = t.next_moment; i < t.survey.moments->len; i++) {
        moment *m = &g_array_index(t.survey.moments, moment, i);
        if (m->type == TAPE_PRINT) tell_worker_print(&t, m->deed);
    }
    add_step(&t, STEP_END);
    free(t.survey.notes);
    g_array_unref(t.survey.moments);
}
