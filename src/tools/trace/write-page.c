/* The story as data for the page (page/model.js reads it), and the page around that. */
#include <inttypes.h>

#include "tools/trace/writers.h"
#include "tools/ui/page.h"

static const char *const sort_names[] = {"source", "callback", "script", "tick", "microtask", "immediate", "timer", "job"};
static const char *const step_names[] = {"dropped", "start",    "call", "resume", "line",   "await", "yield", "return",
                                         "print",   "schedule", "work", "ready",  "cancel", "busy",  "sleep", "end"};

#define NUMBER_OF(pointer) ((pointer) ? (pointer)->number : 0)

/* Every element is followed by a comma, and `close_list` takes the last one back. */
static void open_list(buf *out, const char *name) {
    buf_printf(out, ",\n\"%s\":[", name);
}

static void close_list(buf *out) {
    out->length -= out->data[out->length - 1] == ',';
    buf_append_byte(out, ']');
}

static void append_text(buf *out, const char *text) {
    append_quoted(out, text);
    buf_append_byte(out, ',');
}

/* In microseconds; -1 for never. */
static void append_time(buf *out, uint64_t ns) {
    buf_printf(out, "%" PRId64 ",", ns == NEVER ? -1 : (int64_t)(ns / 1000));
}

static void close_row(buf *out) {
    close_list(out);
    buf_append_byte(out, ',');
}

static void write_names(buf *out, const char *name, const char *const *names, size_t count) {
    open_list(out, name);
    for (size_t i = 0; i < count; i++) append_text(out, names[i]);
    close_list(out);
}

/* The texts that rows refer to by number. */
typedef struct {
    GHashTable *numbers;
    buf list;
} texts;

static uint32_t number_of_text(texts *all, const char *text) {
    uint32_t number;
    if (intern_text(all->numbers, text, &number)) append_text(&all->list, text);
    return number;
}

static void write_steps(story *told, buf *out, texts *all) {
    open_list(out, "steps");
    for (size_t i = 0; i < story_step_count(told); i++) {
        const step *s = story_step(told, i);
        buf_printf(out, "[%d,%" PRIu64 ",%d,%u,%u,%u,%u,%d,%u,%u],", s->type, s->time_ns / 1000, s->phase, NUMBER_OF(s->top),
                   NUMBER_OF(s->line), NUMBER_OF(s->running), NUMBER_OF(s->subject), s->place, NUMBER_OF(s->rival),
                   number_of_text(all, story_sentence(told, s)));
    }
    close_list(out);
    open_list(out, "prints");
    for (size_t i = 0; i < story_step_count(told); i++) {
        const step *s = story_step(told, i);
        if (s->printed) buf_printf(out, "[%zu,%u,%u],", i, s->fd, number_of_text(all, s->printed));
    }
    close_list(out);
}

static void write_items(story *told, buf *out, texts *all) {
    open_list(out, "items");
    for (guint i = 0; i < told->items->len; i++) {
        const item *it = told->items->pdata[i];
        if (!it->is_shown) continue;
        uint32_t title = number_of_text(all, item_title(told, it));
        uint32_t thread = number_of_text(all, it->thread ? item_thread_name(told, it) : "");
        buf_printf(out, "[%d,%u,%u,%u,%d,%u,%u,%d,%u,%u,", it->sort, title, thread, NUMBER_OF(it->function), it->resumes,
                   NUMBER_OF(it->site), NUMBER_OF(it->scheduler), it->is_indirect, NUMBER_OF(it->cause), NUMBER_OF(it->source));
        const uint64_t times[] = {it->scheduled_ns, it->working_ns, it->ready_ns, it->started_ns};
        for (size_t j = 0; j < COUNT_OF(times); j++) append_time(out, times[j]);
        close_row(out);
    }
    close_list(out);
    open_list(out, "spans");
    for (guint i = 0; i < told->items->len; i++) {
        const item *it = told->items->pdata[i];
        span spans[2];
        for (size_t j = 0, count = item_spans(told, it, spans); j < count; j++)
            buf_printf(out, "[%u,%" PRIu64 ",%" PRIu64 ",%u],", number_of_text(all, spans[j].row), spans[j].start_ns / 1000,
                       spans[j].end_ns / 1000, it->number);
    }
    close_list(out);
}

static void write_code(story *told, buf *out) {
    open_list(out, "frames");
    for (guint i = 0; i < told->frames->len; i++) {
        const frame *call = told->frames->pdata[i];
        buf_printf(out, "[%u,%u,%u],", NUMBER_OF(call->caller), NUMBER_OF(call->function), NUMBER_OF(call->site));
    }
    close_list(out);
    open_list(out, "spots");
    for (guint i = 0; i < told->spots.all->len; i++) {
        const spot *where = told->spots.all->pdata[i];
        buf_printf(out, "[%d,%u,", where->file->number, where->line);
        append_text(out, where->label);
        close_row(out);
    }
    close_list(out);
    open_list(out, "files");
    for (guint i = 0; i < told->spots.used_files->len; i++) {
        const spot_file *file = told->spots.used_files->pdata[i];
        char *text = g_utf8_make_valid((const char *)file->source->text.data, (gssize)file->source->text.length);
        buf_append_byte(out, '[');
        append_text(out, file->name);
        append_text(out, text);
        close_row(out);
        g_free(text);
    }
    close_list(out);
}

static const char *script_name(const story *told) {
    return told->spots.files->len ? g_array_index(told->spots.files, spot_file, 0).name : "";
}

void story_write_data(story *told, buf *out) {
    texts all = {new_text_numbers()};
    buf_printf(out, "{\"version\":%d,\"droppedEvents\":%" PRIu64 ",\"script\":", TRACE_VERSION, told->tape->dropped);
    append_quoted(out, script_name(told));
    write_names(out, "stepTypes", step_names, COUNT_OF(step_names));
    write_names(out, "phases", phase_names, PHASE_CLOSE + 1);
    write_names(out, "places", place_names, PLACE_COUNT);
    write_names(out, "sorts", sort_names, COUNT_OF(sort_names));
    write_steps(told, out, &all);
    write_items(told, out, &all);
    write_code(told, out);
    open_list(out, "texts");
    buf_append(out, buf_bytes(&all.list));
    close_list(out);
    buf_append_text(out, "}\n");
    buf_free(&all.list);
    g_hash_table_destroy(all.numbers);
}

static void write_page(const char *title, bytes json, buf *out) {
#define PAGE "tools/trace/page/"
    static const char *const styles[] = {PAGE "trace.css", NULL};
    static const char *const scripts[] = {
        PAGE "main",
        PAGE "board",
        PAGE "chips",
        PAGE "editor",
        PAGE "guide",
        PAGE "model",
        PAGE "narrator",
        PAGE "player",
        PAGE "ring",
        PAGE "source",
        PAGE "timeline",
        "prismjs",
        "prismjs/components/prism-clike",
        "prismjs/components/prism-javascript",
        NULL,
    };
    page_write(&(page){title, styles, scripts, json}, out);
}

void story_write_page(story *told, buf *out) {
    buf json = {0};
    story_write_data(told, &json);
    write_page(arena_printf(&told->memory, "%s · gyre trace", script_name(told)), buf_bytes(&json), out);
    buf_free(&json);
}

/* For serve.js */
static js_value page_around(js_env *env, const js_arg *arg) {
    buf html = {0};
    write_page("gyre trace", arg[0].bytes, &html);
    return js_array_buffer(env, html);
}

static const js_binding bindings[] = {
    {"pageAround", page_around, {ARG_DATA("json")}},
    {0},
};

JS_MODULE(trace, bindings);
