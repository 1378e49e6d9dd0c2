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

uint32_t original_width(bytes text) {
    size_t offset = utf8_ascii_prefix(text), width = offset;
    while (offset < text.length) width += utf8_next(text, &offset) > 0xFFFF ? 2 : 1;
    return (uint32_t)width;
}

uint32_t original_column(bytes source, bytes line, const buf *shifts, uint32_t column) {
    if (!line.length || !shifts->length) return line.length ? column : 1;
    size_t reached = (size_t)(line.data - source.data), line_end = reached + line.length;
    const shift *next = (const shift *)(const void *)shifts->data, *end = next + shifts->length / sizeof(shift);
    for (const shift *limit = end; next < limit;) {
        const shift *middle = next + (limit - next) / 2;
        if (middle->offset < reached) next = middle + 1;
        else limit = middle;
    }
    for (uint32_t written = 1; next < end && next->offset <= line_end; next++) {
        written += original_width(bytes_slice(source, reached, next->offset));
        reached = next->offset;
        if (column < written) break;
        if (column < written + next->width) return written;
        column -= next->width;
    }
    return column;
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

uint32_t original_line_start(bytes text, uint32_t line) {
    uint32_t start = 0;
    for (; line > 1 && start < text.length; line--) {
        start = lexer_line_end(text, start);
        start += (uint32_t)lexer_newline_length(text.data + start);
    }
    return start;
}
