/* From what syntax_rewrite made back to what was written. Every text here must be followed by a NUL. */
#pragma once

#include "base/bytes.h"

/* Both count from 1, and columns count UTF-16 units. */
typedef struct {
    uint32_t line, column;
} position;

/* Appends `piece`, any part of the output, without its edits. */
void original_text(bytes piece, buf *out);

/* The offset at which each line starts, as uint32_t. */
buf original_index_lines(bytes text);

/* Appends line `number` as it was written. False if there is no such line. */
bool original_line(bytes text, const buf *index, uint32_t number, buf *out);

/*
 * Where a place in the output was written. The engine places a call at its parenthesis; the result is at the name of what is
 * called, or at its `new`, where editors and source maps expect it.
 */
position original_position(bytes text, const buf *index, position generated);

/* The position of a byte offset in any text, and the line that holds it. */
position original_locate(bytes text, uint32_t offset, bytes *line);

/* How many columns a text takes. */
uint32_t original_width(bytes text);
