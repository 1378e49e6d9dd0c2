/* The words of the story: what each item is called, and one sentence for each step that says why. */
#include <inttypes.h>
#include <math.h>

#include "loop/pool.h"
#include "tools/trace/story.h"

const char *const phase_names[] = {"main", "timers", "pending", "poll", "immediates", "close"};
const char *const place_names[] = {"none",   "background", "poolQueue", "thread",     "ticks", "microtasks",
                                   "timers", "pending",    "poll",      "immediates", "close"};

static const char *const lane_names[LANE_COUNT] = {"CPU", "file", "DNS"};

static const struct {
    const char *kind, *title;
} titles[] = {
    {"TickObject", "tick"},
    {"Immediate", "immediate"},
    {"Microtask", "microtask"},
    {"TCPServerWrap", "server"},
    {"TCPSocketWrap", "connection"},
    {"HTTPIncomingMessage", "HTTP connection"},
    {"HTTPClientRequest", "HTTP request"},
    {"UDPWrap", "UDP socket"},
    {"PipeWrap", "pipe"},
    {"TTYWrap", "terminal"},
    {"ProcessWrap", "child process"},
    {"FSEventWrap", "file watcher"},
    {"MessagePort", "message port"},
    {"Worker", "worker"},
    {"fetch", "fetch"},
    {"zlib", "zlib"},
};

/* Such as "1,001 ms" or "0.25 ms". */
static const char *duration(story *told, uint64_t ns) {
    if (ns < 10 * NS_PER_MS) return arena_printf(&told->memory, "%.2g ms", floor((double)ns / 10000) / 100);
    uint64_t ms = (ns + NS_PER_MS / 2) / NS_PER_MS;
    const char *rest = " ms";
    for (; ms >= 1000; ms /= 1000) rest = arena_printf(&told->memory, ",%03" PRIu64 "%s", ms % 1000, rest);
    return arena_printf(&told->memory, "%" PRIu64 "%s", ms, rest);
}

const char *item_title(story *told, const item *it) {
    if (it->delay_ms && strcmp(it->kind, "Timeout") == 0)
        return arena_printf(&told->memory, "%s timer", duration(told, it->delay_ms * NS_PER_MS));
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (strcmp(it->kind, titles[i].kind) == 0) return titles[i].title;
    if (it->sort == ITEM_TIMER) return it->is_shown ? "timer" : NULL;
    return strchr(it->kind, '.') || it->is_shown ? it->kind : NULL;
}

const char *item_label(story *told, const item *it) {
    if (it->function) return it->function->label;
    const char *title = item_title(told, it);
    return title ? title : it->kind;
}

const char *item_thread_name(story *told, const item *job) {
    return arena_printf(&told->memory, "%s thread %u", lane_names[job->lane], job->thread);
}

#define SAY(...) buf_printf(&told->sentence, __VA_ARGS__)

static const char *code(story *told, const char *text) {
    return arena_printf(&told->memory, CODE "%s" CODE, text);
}

static const char *function_name(story *told, const spot *function) {
    return function ? code(told, function->label) : "a function that started earlier";
}

/* As a thing in the background. */
static const char *thing(story *told, const item *it) {
    const char *title = item_title(told, it);
    return title == it->kind || it->sort == ITEM_JOB ? code(told, it->kind) : arena_printf(&told->memory, "the %s", title);
}

/* As something to run. */
static const char *callback(story *told, const item *it) {
    if (it->function)
        return arena_printf(&told->memory, "%s%s", it->resumes ? "the rest of " : "", function_name(told, it->function));
    return it->started_ns == NEVER ? "its callback" : "a built-in callback";
}

static const char *queue_name(place queue) {
    return queue == PLACE_POLL         ? "I/O"
           : queue == PLACE_TICKS      ? "nextTick"
           : queue == PLACE_MICROTASKS ? "microtask"
                                       : place_names[queue];
}

static void say_start(story *told, const step *s) {
    const item *it = s->subject;
    const char *what = callback(told, it);
    if (it->sort == ITEM_SCRIPT && strcmp(it->kind, "start") == 0) {
        SAY("the script starts, and runs from top to bottom before any callback can");
    } else if (it->sort == ITEM_SCRIPT) {
        SAY("the loop has nothing left to do, so %s runs as the program ends", what);
    } else if (it->sort == ITEM_TICK) {
        SAY("the stack has emptied, so %s runs: the nextTick queue goes before %s", what,
            s->rival ? arena_printf(&told->memory, "the %s queue", queue_name(item_queue(s->rival))) : "every other");
    } else if (it->sort == ITEM_MICROTASK) {
        SAY("the stack has emptied, so %s runs: every microtask goes before %s", what,
            s->rival ? callback(told, s->rival) : "the loop moves on");
    } else {
        SAY("the stack has emptied and the loop is in its %s phase, so it runs %s",
            s->phase == PHASE_POLL ? "I/O" : phase_names[s->phase], what);
        if (s->rival) SAY(" ahead of the %s queue, whose phase comes later", queue_name(item_queue(s->rival)));
        else if (it->ready_ns != NEVER && s->time_ns >= it->ready_ns + NS_PER_MS)
            SAY(", which has waited %s", duration(told, s->time_ns - it->ready_ns));
    }
}

static void say_schedule(story *told, const step *s) {
    const item *it = s->subject;
    const char *what = callback(told, it);
    if (it->sort == ITEM_TICK) {
        SAY("%s joins the nextTick queue, to run as soon as the stack is empty", it->started_ns == NEVER ? "a callback" : what);
    } else if (it->sort == ITEM_MICROTASK) {
        if (it->resumes) SAY("the awaited value is there, so %s joins the microtask queue", what);
        else SAY("%s joins the microtask queue, where promise callbacks wait for the stack to empty", what);
    } else if (it->sort == ITEM_IMMEDIATE) {
        SAY("%s joins the immediates queue, which the loop serves just after its I/O phase",
            it->started_ns == NEVER ? "a callback" : what);
    } else if (it->sort == ITEM_TIMER) {
        SAY("%s starts counting down in the background%s", thing(told, it),
            it->delay_ms == 1 ? " (no delay is shorter: 0 means 1)" : "");
        if (it->function) SAY(", holding %s", what);
    } else if (it->thread) {
        SAY("%s is handed to the thread pool, so the main thread need not wait for it", thing(told, it));
    } else if (it->sort == ITEM_JOB) {
        SAY("%s starts in the background, so the main thread need not wait for it", thing(told, it));
    } else {
        SAY("%s is now in the background, where the system watches it while other code runs", thing(told, it));
    }
}

static void say_ready(story *told, const step *s) {
    const item *it = s->subject;
    const char *news = it->sort == ITEM_TIMER ? "is due" : it->sort == ITEM_JOB ? "has finished" : "has news";
    SAY("%s %s, so %s joins the %s queue", thing(told, it), news, callback(told, it), queue_name(s->place));
    if (s->top) SAY(", where it must wait: the stack is not empty");
}

static void say_print(story *told, const step *s) {
    size_t line = strcspn(s->printed, "\n");
    const char *who = s->worker ? arena_printf(&told->memory, "worker %u", s->worker)
                      : s->line ? arena_printf(&told->memory, "line %u", s->line->line)
                                : "built-in code";
    if (!line) SAY("%s prints to the console", who);
    else SAY("%s prints %s", who, code(told, spots_excerpt(&told->spots, bytes_at(s->printed, line), 72)));
}

static void say_end(story *told) {
    story_ending ending = told->ending;
    if (ending.signal) SAY("the signal SIG%s stops the program here", sigabbrev_np(ending.signal));
    else if (ending.is_natural)
        SAY("nothing is left to run or to wait for, so the program ends with exit code %d", ending.code);
    else SAY("the program ends here with exit code %d, without waiting for anything else", ending.code);
}

static void say_return(story *told, const step *s) {
    SAY("%s has finished, %s", function_name(told, s->function),
        s->top ? "so it leaves the stack and " : "and the stack is empty");
    if (s->top) SAY("%s goes on", function_name(told, s->top->function));
}

static void say_call(story *told, const step *s) {
    const frame *top = s->top;
    const char *name = function_name(told, top->function);
    if (top->function->is_file) SAY("%s is loaded, so it goes on the stack and runs from top to bottom", name);
    else if (s->type == STEP_RESUME) SAY("%s goes back on the stack, and carries on where it stopped", name);
    else if (top->site) SAY("%s is called from line %u, so it goes on top of the stack", name, top->site->line);
    else SAY("built-in or package code calls %s, so it goes on the stack", name);
}

static void say(story *told, const step *s) {
    const item *it = s->subject;
    switch (s->type) {
    case STEP_DROPPED:
        SAY("this run was long, so its first %" PRIu64 " events were dropped and the latest %zu kept (--max-events keeps more)",
            told->tape->dropped, told->tape->count);
        break;
    case STEP_START: say_start(told, s); break;
    case STEP_CALL:
    case STEP_RESUME: say_call(told, s); break;
    case STEP_LINE: SAY("line %u runs: %s", s->line->line, code(told, s->line->label)); break;
    case STEP_AWAIT:
        SAY("%s awaits, so it steps off the stack and lets other code run meanwhile", function_name(told, s->function));
        break;
    case STEP_YIELD:
        SAY("%s yields, so it steps off the stack until it is asked for more", function_name(told, s->function));
        break;
    case STEP_RETURN: say_return(told, s); break;
    case STEP_PRINT: say_print(told, s); break;
    case STEP_SCHEDULE: say_schedule(told, s); break;
    case STEP_WORK:
        SAY("%s is free, so it takes up %s", item_thread_name(told, it), thing(told, it));
        if (it->working_ns >= it->scheduled_ns + NS_PER_MS)
            SAY(", which has waited %s for a thread", duration(told, it->working_ns - it->scheduled_ns));
        break;
    case STEP_READY: say_ready(told, s); break;
    case STEP_CANCEL:
        if (it->is_handle) SAY("%s has closed, so the loop no longer waits for it", thing(told, it));
        else if (it->sort == ITEM_SOURCE)
            SAY("%s has called back for the last time, and leaves the background", thing(told, it));
        else SAY("%s is cancelled, so its callback will not run", thing(told, it));
        break;
    case STEP_BUSY:
        if (s->rival)
            SAY("%s has been ready for %s, but the stack is not empty", callback(told, s->rival),
                duration(told, s->time_ns - s->rival->ready_ns));
        else SAY("this line has held the stack for %s, and no callback could have run meanwhile", duration(told, s->busy_ns));
        break;
    case STEP_SLEEP: SAY("every queue is empty, so the loop sleeps until something in the background is ready"); break;
    case STEP_END: say_end(told); break;
    }
}

const char *story_sentence(story *told, const step *s) {
    arena mark = told->memory;
    told->sentence.length = 0;
    say(told, s);
    buf_append_byte(&told->sentence, '.');
    arena_rewind(&told->memory, mark);
    *told->sentence.data = (uint8_t)g_ascii_toupper((char)*told->sentence.data);
    return buf_text(&told->sentence);
}
