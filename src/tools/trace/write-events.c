/* The Trace Event format, which Perfetto and Chromium's tools open. */
#include <inttypes.h>

#include "tools/trace/writers.h"

size_t item_spans(story *told, const item *it, span spans[2]) {
    size_t count = 0;
    if (it->working_ns != NEVER)
        spans[count++] =
            (span){item_thread_name(told, it), it->working_ns, MIN(it->ready_ns, MAX(it->working_ns, told->tape->end_ns))};
    if (it->started_ns == NEVER) return count;
    const char *row = it->worker ? arena_printf(&told->memory, "worker %u", it->worker) : "main thread";
    spans[count] = (span){row, it->started_ns, it->ended_ns == NEVER ? told->tape->end_ns : it->ended_ns};
    return count + 1;
}

bool intern_text(GHashTable *numbers, const char *text, uint32_t *number) {
    void *found;
    bool is_known = g_hash_table_lookup_extended(numbers, text, NULL, &found);
    *number = is_known ? GPOINTER_TO_UINT(found) : g_hash_table_size(numbers);
    if (!is_known) g_hash_table_insert(numbers, g_strdup(text), GUINT_TO_POINTER(*number));
    return !is_known;
}

typedef struct {
    buf *out;
    GHashTable *rows;
} event_writer;

/* Leaves the event open. */
static void begin(event_writer *w, const char *type, const char *category, const char *name, const char *row,
                  uint64_t time_ns) {
    uint32_t thread;
    if (intern_text(w->rows, row, &thread))
        buf_printf(w->out, ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%u,\"name\":\"thread_name\",\"args\":{\"name\":\"%s\"}}",
                   thread + 1, row);
    buf_printf(w->out, ",\n{\"ph\":\"%s\",\"cat\":\"%s\",\"pid\":1,\"tid\":%u,\"ts\":%.3f,\"name\":", type, category,
               thread + 1, (double)time_ns / 1000);
    append_quoted(w->out, name);
}

static void begin_slice(event_writer *w, const char *category, const char *name, span where) {
    begin(w, "X", category, name, where.row, where.start_ns);
    buf_printf(w->out, ",\"dur\":%.3f,\"args\":{", (double)(where.end_ns - MIN(where.end_ns, where.start_ns)) / 1000);
}

static void append_place(buf *out, const spot *where) {
    buf_append_text(out, "\"file\":");
    append_quoted(out, where->file->name);
    buf_printf(out, ",\"line\":%u", where->line);
}

static void write_item(event_writer *w, story *told, const item *it) {
    span spans[2];
    size_t count = item_spans(told, it, spans);
    for (size_t i = 0; i < count; i++) {
        bool is_work = i == 0 && it->working_ns != NEVER;
        begin_slice(w, is_work ? "pool" : "callback", it->kind, spans[i]);
        uint64_t since_ns = is_work ? it->scheduled_ns : it->ready_ns;
        buf_printf(w->out, "\"waitedMs\":%.3f", (double)(spans[i].start_ns - MIN(spans[i].start_ns, since_ns)) / NS_PER_MS);
        if (it->site) {
            buf_append_text(w->out, ",\"scheduledAt\":{");
            append_place(w->out, it->site);
            buf_append_byte(w->out, '}');
        }
        buf_append_text(w->out, "}}");
    }
    if (!it->is_shown || it->scheduled_ns == NEVER || it->started_ns == NEVER) return;
    begin(w, "s", "cause", it->kind, "main thread", it->scheduled_ns);
    buf_printf(w->out, ",\"id\":%u}", it->number);
    begin(w, "f", "cause", it->kind, "main thread", it->started_ns);
    buf_printf(w->out, ",\"id\":%u,\"bp\":\"e\"}", it->number);
}

void story_write_trace_events(story *told, buf *out) {
    event_writer w = {out, new_text_numbers()};
    buf_printf(out,
               "{\"version\":%d,\"droppedEvents\":%" PRIu64 ",\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
               "{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"gyre\"}}",
               TRACE_VERSION, told->tape->dropped);
    for (guint i = 0; i < told->items->len; i++) write_item(&w, told, told->items->pdata[i]);
    for (guint i = 0; i < told->frames->len; i++) {
        const frame *call = told->frames->pdata[i];
        if (!call->function) continue;
        begin_slice(&w, "function", call->function->label, (span){"main thread", call->start_ns, call->end_ns});
        append_place(out, call->function);
        buf_append_text(out, "}}");
    }
    for (size_t i = 0; i < story_step_count(told); i++) {
        const step *s = story_step(told, i);
        if (!s->printed) continue;
        begin(&w, "i", "console", s->fd == 1 ? "stdout" : "stderr",
              s->worker ? arena_printf(&told->memory, "worker %u", s->worker) : "main thread", s->time_ns);
        buf_append_text(out, ",\"s\":\"t\",\"args\":{\"text\":");
        append_quoted(out, s->printed);
        buf_append_text(out, "}}");
    }
    buf_append_text(out, "\n]}\n");
    g_hash_table_destroy(w.rows);
}
