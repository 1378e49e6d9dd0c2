/* The JavaScript compiled into the program by scripts/steps/embed.js. */
#pragma once

#include "base/bytes.h"

typedef struct {
    const char *id; /* the path under src/ without ".js", or an npm package's name */
    bytes text;     /* ASCII: a function expression of (exports, require, module, binding), unless the id ends with ".css" */
} embedded_script;

/* NULL if there is none. */
const embedded_script *embedded_find(const char *id);
