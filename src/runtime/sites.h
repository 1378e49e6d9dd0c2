/* Lines of a program's own code, numbered so that an event can carry one. */
#pragma once

#include "runtime/runtime.h"

typedef struct {
    char *url;
    uint32_t line;
} site;

/* The innermost running line outside gyre and node_modules; failing that, inside node_modules; else 0. */
uint32_t sites_here(runtime *rt);

/* NULL for 0. Valid until the next site is numbered. */
const site *sites_get(runtime *rt, uint32_t number);
