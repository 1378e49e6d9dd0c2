/* Runs a program under one order after another, and gathers the distinct outcomes. */
#pragma once

#include <glib.h>

#include "tools/explore/trial.h"

typedef struct {
    trial first; /* the first run that ended this way */
    size_t runs;
} outcome;

typedef struct search {
    char **program; /* gyre's options, the script and its arguments */
    size_t most_runs;
    uint32_t seed;
    int timeout_ms;
    void (*on_progress)(const struct search *self);

    GArray *outcomes;
    size_t runs, sampled_runs;
    bool exhaustive;
    bool unrepeatable; /* the same answers led to different choices */
} search;

/* 0 or a negative errno. */
int search_run(search *s);
void search_free(search *s);
