#include "syntax/original.h"

#include "base/utf8.h"
#include "syntax/edits.h"
#include "syntax/lexer.h"

static size_t find(bytes text, size_t from, bytes wanted) {
    const uint8_t *found = memmem(text.data + from, text.length - from, wanted.data, wanted.length);
    return found ? (size_t)(found - text.data) : text.length;
}

static size_t find_end(bytes text, size_t from, bytes wanted) {
    size_t found = find(text, from, wanted);
    return found < text.length ? found + wanted.length : found;
}

static size_t restore_removed(bytes piece, size_t offset, buf *out) {
    for (size_t end = find(piece, offset, BYTES(MARK_REMOVAL_END)); offset < end; offset++) {
        buf_append_byte(out, piece.data[offset] == MARK_SLASH ? '/' : piece.data[offset]);
    }
    return find_end(piece, offset, BYTES(MARK_REMOVAL_END));
}

/* Whether the piece was cut from the middle of an edit. */
static bool starts_between(bytes piece, bytes start_mark, bytes end_mark) {
    size_t end = find(piece, 0, end_mark);
    return end < piece.length && find(bytes_slice(piece, 0, end), 0, start_mark) == end;
}

void original_text(bytes piece, buf *out) {
    size_t offset = 0;
    if (starts_between(piece, BYTES(MARK_INSERTION_START), BYTES(MARK_INSERTION_END))) {
        offset = find_end(piece, 0, BYTES(MARK_INSERTION_END));
    } else if (starts_between(piece, BYTES(MARK_REMOVAL_START), BYTES(MARK_REMOVAL_END))) {
        offset = restore_removed(piece, 0, out);
    }
    while (offset < piece.length) {
        size_t mark = find(piece, offset, BYTES(MARK_PREFIX));
        buf_append(out, bytes_slice(piece, offset, mark));
        bytes rest = bytes_slice(piece, mark, piece.length);
        if (bytes_starts_with(rest, BYTES(MARK_INSERTION_START))) {
            offset = find_end(piece, mark, BYTES(MARK_INSERTION_END));
        } else if (bytes_starts_with(rest, BYTES(MARK_REMOVAL_START))) {
            offset = restore_removed(piece, mark + strlen(MARK_REMOVAL_START), out);
        } else {
            offset = find_end(piece, mark, BYTES(MARK_PREFIX));
            buf_append(out, bytes_slice(piece, mark, offset));
        }
    }
}

buf original_index_lines(bytes text) {
    buf index = {0};
    for (uint32_t start = 0;; start += lexer_newline_length(text.data + start)) {
        buf_append(&index, bytes_at(&start, sizeof start));
        if ((start = lexer_line_end(text, start)) == text.length) return index;
    }
}

static bool generated_line(bytes text, const buf *index, uint32_t number, bytes *line) {
    uint32_t start;
    if (number == 0 || number > index->length / sizeof start) return false;
    memcpy(&start, index->data + (number - 1) * sizeof start, sizeof start);
    *line = bytes_slice(text, start, lexer_line_end(text, start));
    return true;
}

bool original_line(bytes text, const buf *index, uint32_t number, buf *out) {
    bytes line;
    if (!generated_line(text, index, number, &line)) return false;
    original_text(line, out);
    return true;
}

uint32_t original_width(bytes text) {
    size_t offset = utf8_ascii_prefix(text), width = offset;
    while (offset < text.length) width += utf8_next(text, &offset) > 0xFFFF ? 2 : 1;
    return (uint32_t)width;
}

static size_t offset_of_column(bytes line, uint32_t column) {
    size_t offset = utf8_ascii_prefix(line), width = offset;
    if (column <= offset) return column ? column - 1 : 0;
    while (offset < line.length && width + 1 < column) width += utf8_next(line, &offset) > 0xFFFF ? 2 : 1;
    return offset;
}

static size_t name_start(bytes text, size_t end, bool with_dots) {
    for (; end > 0; end--) {
        uint8_t byte = text.data[end - 1];
        if (!lexer_is_name_byte(byte) && byte < 0x80 && byte != '#' && !(with_dots && byte == '.')) break;
    }
    return end;
}

/* `before` is what stands on the line ahead of a call's parenthesis. */
static size_t callee_start(bytes before) {
    size_t path = name_start(before, before.length, true);
    if (path == before.length) return path;
    bytes lead = bytes_slice(before, 0, path);
    if (bytes_ends_with(lead, BYTES("new ")) && name_start(lead, path - 1, true) == path - 4) return path - 4;
    return name_start(before, before.length, false);
}

position original_position(bytes text, const buf *index, position generated) {
    bytes line;
    if (!generated_line(text, index, generated.line, &line)) return generated;
    size_t offset = offset_of_column(line, generated.column);
    buf before = {0};
    original_text(bytes_slice(line, 0, offset), &before);
    if (line.data[offset] == '(') before.length = callee_start(buf_bytes(&before));
    generated.column = original_width(buf_bytes(&before)) + 1;
    buf_free(&before);
    return generated;
}

position original_locate(bytes text, uint32_t offset, bytes *line) {
    for (uint32_t start = 0, number = 1;; number++) {
        uint32_t end = lexer_line_end(text, start), next = end + (uint32_t)lexer_newline_length(text.data + end);
        if (offset < next || end == text.length) {
            *line = bytes_slice(text, start, end);
            return (position){number, original_width(bytes_slice(text, start, offset < end ? offset : end)) + 1};
        }
        start = next;
    }
}
