/* Paths, as resolution handles them. */
#pragma once

#include "runtime/runtime.h"

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER } path_kind;

/* Absolute, without "." or ".." and without a final slash. `path` counts from `folder`, and that from the working folder. */
char *path_join(arena *a, const char *folder, const char *path);

/* Cuts the last part off an absolute path. False at the root. */
bool path_go_up(char *path);

path_kind path_kind_of(const char *path);

/* An absolute path that exists, with its links followed. Folders are looked up once for each thread. */
const char *path_real(js_env *env, const char *path);
