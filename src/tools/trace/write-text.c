/* The story for a terminal: a line for each step, and under it the stack and the queues whenever they change. */
#include "tools/trace/writers.h"

enum { MOST_LISTED = 4, INDENT = 28 };

static const char *const place_titles[PLACE_COUNT] = {
    "",
    "background",
    "waiting for a thread",
    "on threads",
    "nextTick queue",
    "microtask queue",
    "timers queue",
    "pending queue",
    "I/O queue",
    "immediates queue",
    "close queue",
};

static void append_frames(buf *out, const frame *top, int room) {
    if (top->caller && room > 1) append_frames(out, top->caller, room - 1);
    else if (top->caller) buf_printf(out, "%u more", top->caller->depth);
    buf_printf(out, "%s%s", top->caller ? " > " : "", top->function ? top->function->label : "?");
}

static void append_state(story *told, buf *out, const step *s, const board *b) {
    buf_printf(out, "%*s[stack: ", INDENT, "");
    if (s->top) append_frames(out, s->top, MOST_LISTED);
    else buf_append_text(out, s->running ? "built-in code" : "empty");
    for (place where = PLACE_BACKGROUND; where < PLACE_COUNT; where++) {
        if (!b->counts[where]) continue;
        buf_printf(out, "] [%s: ", place_titles[where]);
        size_t listed = 0;
        for (const list *link = b->places[where].next; listed < MIN(b->counts[where], MOST_LISTED); link = link->next) {
            const item *it = container_of(link, item, link);
            buf_printf(out, "%s%s", listed++ ? ", " : "", where < PLACE_TICKS ? item_title(told, it) : item_label(told, it));
        }
        if (listed < b->counts[where]) buf_printf(out, " and %zu more", b->counts[where] - listed);
    }
    buf_append_text(out, "]\n");
}

void story_write_text(story *told, buf *out) {
    board b;
    board_init(&b, told);
    buf state = {0}, shown = {0};
    buf_printf(out, "\n%10s  %-12sgyre trace, version %d\n", "ms", "phase", TRACE_VERSION);
    for (size_t i = 0; i < story_step_count(told); i++) {
        const step *s = story_step(told, i);
        buf_printf(out, "%10.2f  %-12s", (double)s->time_ns / NS_PER_MS,
                   s->phase == PHASE_POLL ? "I/O" : phase_names[s->phase]);
        for (const char *c = story_sentence(told, s); *c; c++) buf_append_byte(out, *c == *CODE ? '`' : (uint8_t)*c);
        const spot *site = s->subject ? s->subject->site : NULL;
        if (site && s->type == STEP_START) buf_printf(out, " (scheduled at %s:%u)", site->file->name, site->line);
        else if (s->line && s->type != STEP_READY && s->type != STEP_WORK)
            buf_printf(out, " (%s:%u)", s->line->file->name, s->line->line);
        buf_append_byte(out, '\n');

        if (s->subject) board_move(&b, s->subject, s->place);
        state.length = 0;
        append_state(told, &state, s, &b);
        if (bytes_equal(buf_bytes(&state), buf_bytes(&shown))) continue;
        shown.length = 0;
        buf_append(&shown, buf_bytes(&state));
        buf_append(out, buf_bytes(&state));
    }
    buf_free(&state);
    buf_free(&shown);
}
