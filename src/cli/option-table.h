/* The options that gyre knows. Scripts read their values through runtime/settings.js. */
#pragma once

#include <stdio.h>

#include "base/bytes.h"

typedef struct {
    const char *name, *short_name;
    const char *value;      /* what the help calls its value; NULL if it takes none */
    const char *help;       /* NULL keeps it out of the help */
    bool command_line_only; /* NODE_OPTIONS may not hold it */
    bool this_process_only; /* left out of process.execArgv, so that children do not get it */
} option;

/* NULL if there is none. */
const option *option_named(bytes word);

/* NULL past the last. */
const option *option_at(size_t index);

/* The one that a mistyped word probably meant, or NULL. */
const option *option_like(bytes word);

void options_print_help(FILE *out);
