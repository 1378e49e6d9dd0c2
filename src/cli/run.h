#pragma once

#include "cli/options.h"
#include "runtime/runtime.h"

/* What watches a program from inside its process. */
typedef struct {
    unsigned sample_us; /* how often it wants the profiler to look; 0 if it needs none */
    /* No script has run yet. False after saying on standard error why the program must not start. */
    bool (*start)(runtime *rt);
} tool;

/* Runs the program that `words` name, after gyre's own options, and returns its exit code. `with` may be NULL. */
int run_program(const char *argv0, char **words, const tool *with);
