/* The "exports" and "imports" of a package.json. */
#pragma once

#include "modules/packages.h"

typedef struct {
    js_env *env;
    bytes conditions;     /* each between two commas: ",node,require," */
    const char *importer; /* for messages; may be NULL */
} resolution;

/* An absolute path that may not exist, or NULL after throwing. `subpath` is "." or starts with "./". */
const char *package_resolve_export(const resolution *r, const package *p, const char *subpath);

/* The same for a "#name"; the result may also be a request for another package or a builtin. `p` may be NULL. */
const char *package_resolve_import(const resolution *r, const package *p, const char *name);

/* Percent-decodes a path. Throws if that would make a separator. */
const char *resolution_decode(const resolution *r, const char *path);

/* " imported from FILE", or nothing. */
const char *resolution_origin(const resolution *r);
