#include "runtime/sources.h"

#include <glib.h>

#include "base/memory.h"

static void source_free(void *pointer) {
    source *script = pointer;
    if (script->destroy) script->destroy(script);
    buf_free(&script->text);
    free(script->line_starts);
    free(script);
}

static GHashTable *table_of(runtime *rt) {
    static runtime_table_type type = RUNTIME_TABLE_TYPE(source_free);
    return runtime_table(rt, &type);
}

void sources_add(runtime *rt, const char *url, source *script) {
    g_hash_table_insert(table_of(rt), memory_copy_text(url), script);
}

source *sources_find(runtime *rt, const char *url) {
    return g_hash_table_lookup(table_of(rt), url);
}

/* The length of the JS line ending at `at`, or 0. */
static size_t ending_at(bytes text, size_t at) {
    bytes rest = bytes_slice(text, at, text.length);
    if (rest.data[0] == '\n') return 1;
    if (rest.data[0] == '\r') return bytes_starts_with(rest, BYTES("\r\n")) ? 2 : 1;
    if (rest.data[0] != 0xE2) return 0;
    return bytes_starts_with(rest, BYTES("\xE2\x80\xA8")) || bytes_starts_with(rest, BYTES("\xE2\x80\xA9")) ? 3 : 0;
}

static void find_lines(source *script) {
    bytes text = buf_bytes(&script->text);
    buf starts = {0};
    for (uint32_t at = 0;;) {
        buf_append(&starts, bytes_at(&at, sizeof at));
        size_t ending = 0;
        while (at < text.length && !(ending = ending_at(text, at))) at++;
        if (!ending) break;
        at += ending;
    }
    script->line_starts = (uint32_t *)starts.data;
    script->line_count = (uint32_t)(starts.length / sizeof(uint32_t));
}

bytes source_line(source *script, uint32_t line) {
    if (!script->line_starts) find_lines(script);
    if (line < 1 || line > script->line_count || !script->text.length) return BYTES("");
    bytes text = buf_bytes(&script->text);
    size_t start = script->line_starts[line - 1];
    if (line == script->line_count) return bytes_slice(text, start, text.length);
    size_t next = script->line_starts[line], end = next - start > 3 ? next - 3 : start;
    while (!ending_at(text, end)) end++;
    return bytes_slice(text, start, end);
}
