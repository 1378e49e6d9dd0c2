/* The "mappings" field of a source map. */
#pragma once

#include "base/bytes.h"

/* Everything counts from 0. `source` and `name` are -1 where the segment has none. */
typedef struct {
    int32_t line, column, source, original_line, original_column, name;
} mapping;

/* An array of mapping, in order of position. Decoding ends at the first fault. */
buf mappings_decode(bytes text);

/* The last mapping at or before a position, or NULL. */
const mapping *mappings_find(bytes decoded, int32_t line, int32_t column);
