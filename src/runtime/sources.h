/* The original text of each script that has run, which turns the engine's positions into the ones its author would count. */
#pragma once

#include "runtime/runtime.h"

typedef struct source source;

struct source {
    buf text;
    int32_t line_offset, column_offset; /* where the text starts in its file, as vm's options give it */
    uint32_t prefix_length;             /* of what the engine was given before the first line's own text */
    /* Optional, for text that was rewritten. Lines and columns count from 1, columns in UTF-16 units, after the prefix is off.
     */
    uint32_t (*original_column)(source *self, uint32_t line, uint32_t column);
    void (*destroy)(source *self); /* optional: frees what a struct that starts with this one holds */

    uint32_t *line_starts; /* found on first use */
    uint32_t line_count;
};

/* Takes over `script`, a heap block, and replaces any other of that URL. */
void sources_add(runtime *rt, const char *url, source *script);
source *sources_find(runtime *rt, const char *url);

/* The text of a line without its ending; empty if there is no such line. */
bytes source_line(source *script, uint32_t line);
