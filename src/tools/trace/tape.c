#include "tools/trace/tape.h"

#include <glib.h>
#include <unistd.h>

#include "base/memory.h"
#include "runtime/watch.h"
#include "syntax/syntax.h"

enum { OUTPUT_SIZE = 4 << 20 };

static struct {
    tape tape;
    runtime *rt;
    loop_record record;
    tape_position position;
    size_t next;        /* the place in the ring */
    unsigned callbacks; /* that have started and not ended, ticks aside */
    bool has_just_polled;
    uint32_t marks_used;
    const char *other_preload;
} recorder = {.marks_used = 1};

static uint64_t since_start(uint64_t time_ns) {
    return time_ns - MIN(time_ns, recorder.rt->started_ns);
}

static tape_event *begin_event(tape_type type, uint64_t time_ns) {
    tape_event *event = &recorder.tape.events[recorder.next];
    *event =
        (tape_event){since_start(time_ns), recorder.position, type, recorder.rt->loop.phase, js_is_draining(recorder.rt->env)};
    recorder.has_just_polled = type == TAPE_POLL;
    return event;
}

static void end_event(void) {
    if (++recorder.next == recorder.tape.capacity) recorder.next = 0;
    atomic_signal_fence(memory_order_release);
    recorder.tape.written++;
}

/* One that C runs in the midst of another is part of that. */
static bool is_nested_callback(const record_event *event) {
    if (strcmp(event->task.kind, "TickObject") == 0) return false;
    return event->step == RECORD_STARTED ? recorder.callbacks++ : --recorder.callbacks;
}

static void on_event(loop_record *record, const record_event *event) {
    (void)record;
    if (event->step == RECORD_PHASE && event->phase == PHASE_POLL && !recorder.has_just_polled) {
        begin_event(TAPE_POLL, event->time_ns);
        end_event();
    }
    if (event->step > RECORD_CANCELLED) return;
    if (event->step == RECORD_STARTED || event->step == RECORD_ENDED) {
        if (is_nested_callback(event)) return;
        recorder.position.depth = recorder.position.line = 0;
    }
    _Static_assert(TAPE_CANCELLED - TAPE_SCHEDULED == RECORD_CANCELLED - RECORD_SCHEDULED, "the steps are in one order");
    tape_event *made = begin_event((tape_type)(TAPE_SCHEDULED + event->step), event->time_ns);
    made->task.id = event->task.id;
    made->task.kind = event->task.kind;
    made->task.due_ns = since_start(event->deadline_ms * NS_PER_MS);
    made->task.delay_ms = event->delay_ms;
    made->task.thread = event->thread;
    made->task.lane = event->lane;
    made->task.is_handle = event->is_handle;
    end_event();
}

static void on_output(runtime *rt, int fd, bytes text) {
    if ((fd != STDOUT_FILENO && fd != STDERR_FILENO) || !text.length) return;
    tape *t = &recorder.tape;
    tape_event *made = begin_event(TAPE_PRINT, loop_now_ns(&rt->loop));
    made->print.fd = fd;
    made->print.offset = t->output_written;
    made->print.length = (uint32_t)MIN(text.length, TAPE_LONGEST_PRINT + 1);
    /* The ring has room after its end, so that no text is cut in two. */
    memcpy(t->output + t->output_written % OUTPUT_SIZE, text.data, made->print.length);
    t->output_written += made->print.length;
    end_event();
}

char *tape_printed_text(const tape *t, const tape_event *print) {
    if (t->output_written - print->print.offset > OUTPUT_SIZE) return g_strdup("(this output was dropped)\n");
    char *kept = g_utf8_make_valid((const char *)t->output + print->print.offset % OUTPUT_SIZE,
                                   MIN(print->print.length, TAPE_LONGEST_PRINT));
    if (print->print.length <= TAPE_LONGEST_PRINT) return kept;
    char *marked = g_strconcat(kept, "… (the rest was dropped)\n", NULL);
    g_free(kept);
    return marked;
}

static uint32_t on_source(const char *url, bytes text) {
    if (strstr(url, "/node_modules/") || text.length >= UINT32_MAX / SYNTAX_MARK_KINDS - recorder.marks_used) return 0;
    tape_file *file = MEMORY_NEW(tape_file);
    *file = (tape_file){recorder.tape.files, memory_copy_text(url), .marks_from = recorder.marks_used};
    buf_append(&file->text, text);
    buf_text(&file->text);
    recorder.marks_used += (uint32_t)text.length + 1;
    atomic_signal_fence(memory_order_release);
    recorder.tape.files = file;
    return file->marks_from;
}

void tape_start(runtime *rt, size_t capacity) {
    recorder.rt = rt;
    /* One more, for the event that a signal may find half written. */
    recorder.tape.capacity = capacity + 1;
    recorder.tape.events = memory_allocate(recorder.tape.capacity * sizeof(tape_event));
    recorder.tape.output = memory_allocate(OUTPUT_SIZE + TAPE_LONGEST_PRINT + 1);
    recorder.record.on_event = on_event;
    recorder.other_preload = rt->preload;
    rt->preload = "tools/trace/calls";
    rt->on_source = on_source;
    rt->on_output = on_output;
    watch_for_good(rt, &recorder.record);
    workers_watch(capacity);
}

const tape *tape_stop(void) {
    tape *t = &recorder.tape;
    t->count = MIN(t->written, t->capacity - 1);
    t->dropped = t->written - t->count;
    t->end_ns = since_start(loop_now_ns(&recorder.rt->loop));
    workers_stop(t);
    return t;
}

/* For calls.js */

static js_value note(js_env *env, const js_arg *arg) {
    tape_event *made = begin_event((tape_type)arg[0].integer, loop_now_ns(&recorder.rt->loop));
    made->call.function = (uint32_t)arg[1].integer;
    made->call.other_line = (uint32_t)arg[2].integer;
    end_event();
    return js_undefined(env);
}

static js_value share_position(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_array_buffer_over(env, bytes_at(&recorder.position, sizeof recorder.position), NULL, NULL);
}

static js_value other_preload(js_env *env, const js_arg *arg) {
    (void)arg;
    return recorder.other_preload ? js_text(env, recorder.other_preload) : js_undefined(env);
}

static const js_binding bindings[] = {
    {"note", note, {ARG_INTEGER(TAPE_ENTER, TAPE_LEAVE, "type"), ARG_UINT32("function"), ARG_UINT32("line")}},
    {"sharePosition", share_position},
    {"otherPreload", other_preload},
    {0},
};

JS_MODULE(tape, bindings);
