/* Making, removing and following the names in a folder. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builtins/fs/operations.h"

/* For an operation whose second argument is the encoding. */
js_value fs_name(js_env *env, fs_call *call) {
    return fs_text(env, call, &call->arg[1]);
}

int64_t fs_rename(fs_call *call) {
    return fs_status(rename(call->arg[0].text, call->arg[1].text));
}

int64_t fs_link(fs_call *call) {
    return fs_status(link(call->arg[0].text, call->arg[1].text));
}

int64_t fs_symlink(fs_call *call) {
    return fs_status(symlink(call->arg[0].text, call->arg[1].text));
}

int64_t fs_unlink(fs_call *call) {
    return fs_status(unlink(call->arg[0].text));
}

int64_t fs_rmdir(fs_call *call) {
    return fs_status(rmdir(call->arg[0].text));
}

int64_t fs_readlink(fs_call *call) {
    char target[PATH_MAX];
    ssize_t length = readlink(call->arg[0].text, target, sizeof target);
    if (length < 0) return -errno;
    buf_append(&call->data, bytes_at(target, (size_t)length));
    return 0;
}

/* Names the first part of `path` that cannot be followed. A link to a pipe or a socket has no path, and stands for itself. */
static int explain_unresolved(fs_call *call, char *path) {
    for (char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        char next = *end;
        *end = 0;
        struct stat file;
        if (lstat(path, &file) < 0) return fs_fail(call, -errno, "lstat", path, NULL);
        if (stat(path, &file) < 0) return fs_fail(call, -errno, "stat", path, NULL);
        *end = next;
    }
    return 0;
}

int64_t fs_realpath(fs_call *call) {
    char resolved[PATH_MAX];
    bool found = realpath(call->arg[0].text, resolved);
    if (!found && !call->arg[2].boolean) return -errno;
    buf_append_text(&call->data, found ? resolved : call->arg[0].text);
    return found ? 0 : explain_unresolved(call, buf_text(&call->data));
}

/* 1 if it made the folder, 0 if there was one. */
static int ensure_folder(const char *path, mode_t mode) {
    if (mkdir(path, mode) == 0) return 1;
    int error = -errno;
    if (error == -ENOENT) return error;
    struct stat file;
    if (stat(path, &file) < 0) return error == -EEXIST ? -errno : error;
    return S_ISDIR(file.st_mode) ? 0 : error;
}

int64_t fs_make_folders(fs_call *call, char *path, mode_t mode) {
    /* Cuts the path at its slashes until it can be made, and then mends the cuts one by one. */
    size_t whole = strlen(path), first_made = 0;
    int status;
    for (char *slash; (status = ensure_folder(path, mode)) == -ENOENT && (slash = strrchr(path, '/')) && slash > path;)
        *slash = 0;
    for (size_t length = strlen(path);; length += strlen(path + length)) {
        if (status > 0 && !first_made) first_made = length;
        if (length == whole) break;
        path[length] = '/';
        if (status >= 0) status = ensure_folder(path, mode);
    }
    return status < 0 ? fs_fail(call, status, "mkdir", path, NULL) : (int64_t)first_made;
}

/* Gives the first folder that a recursive call made. */
int64_t fs_mkdir(fs_call *call) {
    mode_t mode = (mode_t)call->arg[2].integer;
    if (!call->arg[3].boolean) return fs_status(mkdir(call->arg[0].text, mode));
    buf_append(&call->data, call->arg[0].bytes);
    int64_t status = fs_make_folders(call, buf_text(&call->data), mode);
    if (status >= 0) call->data.length = (size_t)status;
    return status;
}

int64_t fs_make_temporary_folder(fs_call *call) {
    buf_printf(&call->data, "%sXXXXXX", call->arg[0].text);
    if (mkdtemp(buf_text(&call->data))) return 0;
    int error = -errno;
    return fs_fail(call, error, "mkdtemp", arena_printf(&call->failure.texts, "%sXXXXXX", call->arg[0].text), NULL);
}
