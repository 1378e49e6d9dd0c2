#include "formats/env_file.h"

static bool is_blank(uint8_t byte) {
    return byte == ' ' || byte == '\t';
}

static bytes after(bytes text, size_t count) {
    return bytes_slice(text, count < text.length ? count : text.length, text.length);
}

/* The whole text if `stop` is not in it. */
static bytes before(bytes text, uint8_t stop) {
    const uint8_t *found = text.length ? memchr(text.data, stop, text.length) : NULL;
    return found ? bytes_slice(text, 0, (size_t)(found - text.data)) : text;
}

/* A CRLF reads as two endings, with an empty line between them. */
static bytes first_line(bytes text) {
    size_t end = 0;
    while (end < text.length && text.data[end] != '\n' && text.data[end] != '\r') end++;
    return bytes_slice(text, 0, end);
}

static bytes trim_start(bytes text) {
    while (text.length && is_blank(text.data[0])) text = after(text, 1);
    return text;
}

static bytes trim(bytes text) {
    while (text.length && is_blank(text.data[text.length - 1])) text.length--;
    return trim_start(text);
}

static void append_quoted(buf *value, bytes inner, bool expands_newlines) {
    for (size_t i = 0; i < inner.length; i++) {
        bool is_newline = expands_newlines && bytes_starts_with(after(inner, i), BYTES("\\n"));
        buf_append_byte(value, is_newline || inner.data[i] == '\r' ? '\n' : inner.data[i]);
        i += is_newline || bytes_starts_with(after(inner, i), BYTES("\r\n"));
    }
}

/* Returns what follows the value, which may be on a later line. */
static bytes take_value(bytes text, buf *value) {
    uint8_t quote = text.length ? text.data[0] : 0;
    bool is_quoted = quote == '"' || quote == '\'' || quote == '`';
    bytes inner = is_quoted ? before(after(text, 1), quote) : text;
    if (is_quoted && inner.length + 1 < text.length) {
        append_quoted(value, inner, quote == '"');
        return after(text, inner.length + 2);
    }
    bytes line = first_line(text);
    buf_append(value, trim(is_quoted ? line : before(line, '#')));
    return text;
}

bool env_file_next(bytes *text, bytes *name, buf *value) {
    while (text->length) {
        if (bytes_starts_with(*text, BYTES("\xEF\xBB\xBF"))) *text = after(*text, strlen("\xEF\xBB\xBF"));
        bytes line = first_line(*text), left = before(line, '=');
        *name = trim(left);
        if (bytes_starts_with(*name, BYTES("export "))) *name = trim_start(after(*name, strlen("export ")));
        bool is_assignment = left.length < line.length && name->length && name->data[0] != '#';
        value->length = 0;
        if (is_assignment) *text = take_value(trim_start(after(*text, left.length + 1)), value);
        *text = after(*text, first_line(*text).length + 1);
        if (is_assignment) return true;
    }
    return false;
}
