/* From what syntax_rewrite made back to what was written. Lines and columns count from 1, and columns count UTF-16 units. */
#pragma once

#include "base/bytes.h"

/* The output is `width` columns longer than the source, just before the byte at `offset`. */
typedef struct {
    uint32_t offset, width;
} shift;

/* Whether a character is one of those that the marks of edits are made with. */
static inline bool original_is_mark(uint32_t character) {
    return character >= 0x0E && character <= 0x11;
}

/* Appends `piece`, any part of the output, without its edits. */
void original_text(bytes piece, buf *out);

/* Where a column of the output was written. `line` is a slice of `source`. A column inside an insertion gives its place. */
uint32_t original_column(bytes source, bytes line, const buf *shifts, uint32_t column);

typedef struct {
    uint32_t line, column;
} position;

/* The position of a byte in a text that is followed by a NUL, and the line that holds it. */
position original_locate(bytes text, uint32_t offset, bytes *line);

/* The offset at which a line of such a text starts, or its length if it has fewer. */
uint32_t original_line_start(bytes text, uint32_t line);

/* How many columns a text takes. */
uint32_t original_width(bytes text);
