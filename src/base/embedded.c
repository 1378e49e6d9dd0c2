#include "base/embedded.h"

#include <stdlib.h>

extern const embedded_script embedded_scripts[]; /* sorted by id */
extern const size_t embedded_script_count;

static int compare(const void *id, const void *script) {
    return strcmp(id, ((const embedded_script *)script)->id);
}

const embedded_script *embedded_find(const char *id) {
    return bsearch(id, embedded_scripts, embedded_script_count, sizeof *embedded_scripts, compare);
}
