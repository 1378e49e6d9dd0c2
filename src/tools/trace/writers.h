/* The formats of a trace (see docs/trace.md). */
#pragma once

#include "tools/trace/story.h"

enum { TRACE_VERSION = 1 };

void story_write_text(story *told, buf *out);
void story_write_trace_events(story *told, buf *out);
void story_write_data(story *told, buf *out);
void story_write_page(story *told, buf *out);

/* For the two JSON writers: a row of the timeline, and the stretch of it that an item took. */
typedef struct {
    const char *row;
    uint64_t start_ns, end_ns;
} span;

/* Gives up to two: on a pool thread, and on its loop's thread. */
size_t item_spans(story *told, const item *it, span spans[2]);

/* Numbers texts from 0 as they come. True for a new one. */
bool intern_text(GHashTable *numbers, const char *text, uint32_t *number);

static inline GHashTable *new_text_numbers(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static inline void append_quoted(buf *out, const char *text) {
    buf_append_json(out, bytes_of_text(text));
}
