/* Reads the engine's stack text, a "name@url:line:column" on each line, into the frames that V8 would report. */
#include <glib.h>

#include "runtime/sources.h"
#include "syntax/syntax.h"

/* How far back from a call's parenthesis its callee is looked for. */
enum { LONGEST_CALLEE = 200 };

typedef struct {
    bytes name, url;
    int64_t line, column; /* 0 when unknown */
    bool constructs;      /* it is stopped at a `new` expression */
    bool is_idle;         /* it is stopped at nothing that could make a call */
} frame;

static uint32_t take_last_number(bytes *text) {
    size_t start = text->length;
    while (start && g_ascii_isdigit(text->data[start - 1])) start--;
    if (start == text->length || !start || text->data[start - 1] != ':') return 0;
    uint32_t number = 0;
    for (size_t i = start; i < text->length; i++) number = number * 10 + (text->data[i] - '0');
    text->length = start - 1;
    return number;
}

static frame parse_frame(bytes text) {
    const uint8_t *at = memchr(text.data, '@', text.length);
    size_t split = at ? (size_t)(at - text.data) : text.length;
    frame f = {bytes_slice(text, 0, split), bytes_slice(text, split + (at != NULL), text.length)};
    f.column = take_last_number(&f.url);
    f.line = take_last_number(&f.url);
    if (bytes_equal(f.name, BYTES("global code"))) f.name.length = 0;
    if (bytes_equal(f.name, BYTES(SYNTAX_DEFAULT_EXPORT))) f.name = BYTES("default");
    if (bytes_equal(f.name, BYTES("eval code"))) f.name = BYTES("eval");
    return f;
}

static bool is_name_byte(uint8_t c) {
    return g_ascii_isalnum(c) || c == '_' || c == '$' || c == '#' || c >= 0x80;
}

static size_t offset_of_column(bytes line, int64_t column) {
    size_t offset = 0;
    for (int64_t at = 1; at < column && offset < line.length;) at += utf8_next(line, &offset) > 0xFFFF ? 2 : 1;
    return offset;
}

static int64_t width_of(bytes text) {
    int64_t units = 0;
    for (size_t offset = 0; offset < text.length;) units += utf8_next(text, &offset) > 0xFFFF ? 2 : 1;
    return units;
}

/* The engine points at a call's parenthesis or a member's dot. V8 points at the name, or at the `new` before it. */
static void point_at_callee(frame *f, bytes line) {
    size_t at = offset_of_column(line, f->column);
    f->is_idle = at == line.length || strchr("){}; ,", line.data[at]) || (f->line == 1 && f->column == 1);
    if (at < line.length && line.data[at] == '.') f->column++;
    if (at == line.length || line.data[at] != '(') return;
    size_t limit = at > LONGEST_CALLEE ? at - LONGEST_CALLEE : 0, name = at;
    while (name > limit && is_name_byte(line.data[name - 1])) name--;
    size_t path = name;
    while (path > limit && (is_name_byte(line.data[path - 1]) || line.data[path - 1] == '.')) path--;
    f->constructs =
        bytes_ends_with(bytes_slice(line, 0, path), BYTES("new ")) && (path == 4 || !is_name_byte(line.data[path - 5]));
    f->column -= width_of(bytes_slice(line, f->constructs ? path - 4 : name, at));
}

static void locate_in_source(runtime *rt, frame *f) {
    source *script = f->line ? sources_find(rt, arena_copy_text(js_scratch(rt->env), f->url)) : NULL;
    if (!script) return;
    if (f->line == 1) f->column = f->column > script->prefix_length ? f->column - script->prefix_length : 1;
    if (script->original_column) f->column = script->original_column(script, (uint32_t)f->line, (uint32_t)f->column);
    point_at_callee(f, source_line(script, (uint32_t)f->line));
    if (f->line == 1) f->column += script->column_offset;
    f->line += script->line_offset;
}

/* Gives [[name, url, line, column, constructs, isIdle], ...]. */
static js_value parse_stack(js_env *env, const js_arg *arg) {
    buf json = {0};
    buf_append_byte(&json, '[');
    for (bytes rest = arg[0].bytes; rest.length;) {
        const uint8_t *newline = memchr(rest.data, '\n', rest.length);
        size_t length = newline ? (size_t)(newline - rest.data) : rest.length;
        frame f = parse_frame(bytes_slice(rest, 0, length));
        rest = bytes_slice(rest, length + (newline != NULL), rest.length);
        locate_in_source(runtime_of(env), &f);
        buf_append_text(&json, json.length > 1 ? ",[" : "[");
        buf_append_json(&json, f.name);
        buf_append_byte(&json, ',');
        buf_append_json(&json, f.url);
        buf_printf(&json, ",%lld,%lld,%s,%s]", (long long)f.line, (long long)f.column, f.constructs ? "true" : "false",
                   f.is_idle ? "true" : "false");
    }
    buf_append_byte(&json, ']');
    js_value frames = js_parse_json(env, buf_bytes(&json));
    buf_free(&json);
    return frames;
}

/* The line as a stack numbers it; undefined for a script that is not known. */
static js_value line_text(js_env *env, const js_arg *arg) {
    source *script = sources_find(runtime_of(env), arg[0].text);
    return script ? js_string(env, source_line(script, (uint32_t)(arg[1].integer - script->line_offset))) : js_undefined(env);
}

static const js_binding bindings[] = {
    {"parse", parse_stack, {ARG_DATA("stack")}},
    {"lineText", line_text, {ARG_TEXT("url"), ARG_INT32("line")}},
    {0},
};

JS_MODULE(frames, bindings);
