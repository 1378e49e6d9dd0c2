/* Turns marks into what a reader knows a place by: a file, a line, and a function's name or a statement's text. */
#pragma once

#include <glib.h>

#include "tools/trace/tape.h"

typedef struct {
    const tape_file *source;
    const char *name; /* relative to the first file's folder, if it is in there */
    GArray *line_starts;
    int number; /* among those that have a spot; else -1 */
} spot_file;

typedef struct {
    uint32_t number; /* from 1 */
    spot_file *file;
    uint32_t line;
    const char *label; /* short, valid UTF-8 and without control characters */
    bool is_file;
} spot;

typedef struct {
    arena memory;
    GArray *files; /* of spot_file, in the order of their marks */
    GPtrArray *used_files, *all;
    GHashTable *by_mark;
} spots;

void spots_init(spots *s, const tape_file *latest);

/* NULL for 0. */
const spot *spots_at(spots *s, uint32_t mark);

/* The start of a text, fit for one line of a sentence. */
const char *spots_excerpt(spots *s, bytes text, size_t longest);
