/* What resolution needs from package.json files, read once for each thread. */
#pragma once

#include <jansson.h>

#include "runtime/runtime.h"

typedef struct {
    char *folder, *file;            /* `file` is its package.json */
    const char *name, *main, *type; /* NULL when absent */
    json_t *exports, *imports;      /* likewise */
    json_t *root;
} package;

/* Each sets `*out` to NULL if there is no package, and throws for a package.json that is not JSON. */
bool package_in(js_env *env, const char *folder, const package **out);

/* The nearest package that holds `file`, without leaving its node_modules folder. */
bool package_around(js_env *env, const char *file, const package **out);
