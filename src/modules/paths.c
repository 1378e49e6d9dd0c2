#include "modules/paths.h"

#include <glib.h>
#include <sys/stat.h>

#include "base/memory.h"

char *path_join(arena *a, const char *folder, const char *path) {
    char *base = *folder == '/' ? NULL : g_canonicalize_filename(folder, NULL);
    char *joined = g_canonicalize_filename(path, base ? base : folder);
    /* POSIX lets two leading slashes mean something, so GLib keeps them. On Linux they do not. */
    char *copy = arena_copy_text(a, bytes_of_text(joined + (joined[1] == '/')));
    g_free(base);
    g_free(joined);
    return copy;
}

bool path_go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (!slash || !path[1]) return false;
    slash[slash == path] = 0;
    return true;
}

path_kind path_kind_of(const char *path) {
    struct stat status;
    if (stat(path, &status) < 0) return PATH_MISSING;
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_FILE;
}

static const char *real_folder(js_env *env, const char *folder) {
    static runtime_table_type type = RUNTIME_TABLE_TYPE(free);
    GHashTable *folders = runtime_table(runtime_of(env), &type);
    char *real = g_hash_table_lookup(folders, folder);
    if (!real) g_hash_table_insert(folders, memory_copy_text(folder), real = memory_copy_text(path_real(env, folder)));
    return real;
}

const char *path_real(js_env *env, const char *path) {
    arena *scratch = js_scratch(env);
    struct stat status;
    if (lstat(path, &status) < 0) return path;
    if (S_ISLNK(status.st_mode)) {
        /* A link to a pipe, such as /dev/stdin, has no real path but can still be read. */
        const char *real = realpath(path, arena_allocate(scratch, PATH_MAX));
        return real ? real : path;
    }
    char *folder = arena_copy_text(scratch, bytes_of_text(path));
    if (!path_go_up(folder)) return path;
    const char *real = real_folder(env, folder);
    return strcmp(real, folder) == 0 ? path : path_join(scratch, real, strrchr(path, '/') + 1);
}
