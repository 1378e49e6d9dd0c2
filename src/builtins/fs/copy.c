/* fs.cp. */
#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builtins/fs/listing.h"
#include "builtins/fs/operations.h"

/* In the order of copy.js. */
enum {
    COPY_DEREFERENCE = 1 << 0,
    COPY_ERROR_ON_EXIST = 1 << 1,
    COPY_FORCE = 1 << 2,
    COPY_PRESERVE_TIMESTAMPS = 1 << 3,
    COPY_RECURSIVE = 1 << 4,
    COPY_VERBATIM_SYMLINKS = 1 << 5,
    /* With a filter, JS goes through the entries of each folder itself, and asks for these steps. */
    COPY_SHALLOW = 1 << 6,
    COPY_NESTED = 1 << 7,
    COPY_FINISH_FOLDER = 1 << 8,
};

/* What a step gives. */
enum { COPIED, FOLDER_EXISTED, FOLDER_MADE };

typedef struct {
    fs_call *call;
    int64_t options;
    buf source, target;
} copy;

static int fail_on(copy *c, const char *syscall, buf *path) {
    int error = -errno;
    return fs_fail(c->call, error, syscall, buf_text(path), NULL);
}

static int refuse(copy *c, const char *code) {
    return fs_refuse(c->call, code, buf_text(&c->source), buf_text(&c->target));
}

static int inspect(const copy *c, buf *path, struct stat *file) {
    return fstatat(AT_FDCWD, buf_text(path), file, c->options & COPY_DEREFERENCE ? 0 : AT_SYMLINK_NOFOLLOW);
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool contains(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 && (length == 1 || path[length] == '/' || path[length] == 0);
}

/* Where a link points, as an absolute path, for g_free. */
static char *absolute_target(const char *link, const char *target) {
    char *absolute_link = g_canonicalize_filename(link, NULL), *folder = g_path_get_dirname(absolute_link);
    char *absolute = g_canonicalize_filename(target, folder);
    g_free(absolute_link);
    g_free(folder);
    return absolute;
}

static int preserve_times(copy *c, const struct stat *source) {
    if (!(c->options & COPY_PRESERVE_TIMESTAMPS)) return 0;
    const struct timespec times[] = {source->st_atim, source->st_mtim};
    return utimensat(AT_FDCWD, buf_text(&c->target), times, 0) < 0 ? fail_on(c, "utime", &c->target) : 0;
}

static int copy_file(copy *c, struct stat *source, bool target_exists) {
    if (target_exists && !(c->options & COPY_FORCE))
        return c->options & COPY_ERROR_ON_EXIST ? refuse(c, "ERR_FS_CP_EEXIST") : COPIED;
    if (target_exists && unlink(buf_text(&c->target)) < 0) return fail_on(c, "unlink", &c->target);
    const char *from = buf_text(&c->source), *to = buf_text(&c->target);
    int status = fs_copy_contents(from, to, (int)c->call->arg[2].integer);
    if (status < 0) return fs_fail(c->call, status, "copyfile", from, to);
    /* Reading has changed the time of access. */
    if (c->options & COPY_PRESERVE_TIMESTAMPS) stat(from, source);
    return preserve_times(c, source);
}

/* Replacing a link to a folder by one to its inside, or the reverse, would tie a knot. */
static int remove_old_link(copy *c, const char *new_target) {
    char *old_text = g_file_read_link(buf_text(&c->target), NULL);
    if (!old_text) return 0;
    char *from = absolute_target(buf_text(&c->source), new_target), *to = absolute_target(buf_text(&c->target), old_text);
    struct stat file;
    bool is_folder = stat(from, &file) == 0 && S_ISDIR(file.st_mode);
    int status = 0;
    if (is_folder && contains(from, to)) status = fs_refuse(c->call, "intoItself", from, to);
    else if (is_folder && contains(to, from)) status = fs_refuse(c->call, "ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY", from, to);
    else if (unlink(buf_text(&c->target)) < 0) status = fail_on(c, "unlink", &c->target);
    g_free(old_text);
    g_free(from);
    g_free(to);
    return status;
}

static int copy_link(copy *c) {
    char *text = g_file_read_link(buf_text(&c->source), NULL);
    if (!text) return fail_on(c, "readlink", &c->source);
    bool as_written = c->options & COPY_VERBATIM_SYMLINKS || text[0] == '/';
    char *target = as_written ? g_strdup(text) : absolute_target(buf_text(&c->source), text);
    int status = remove_old_link(c, target);
    if (status == 0 && symlink(target, buf_text(&c->target)) < 0) {
        status = -errno;
        fs_fail(c->call, status, "symlink", target, buf_text(&c->target));
    }
    g_free(text);
    g_free(target);
    return status;
}

static int copy_entry(copy *c);

static int copy_entries(copy *c) {
    buf entries = {0};
    int fd = listing_open(AT_FDCWD, buf_text(&c->source), 0), status = fd < 0 ? fd : listing_read_all(fd, &entries);
    if (fd >= 0) close(fd);
    if (status < 0) fs_fail(c->call, status, "opendir", buf_text(&c->source), NULL);
    LISTING_EACH(entry, &entries) {
        if (status < 0) break;
        size_t source_length = listing_enter(&c->source, listing_name(entry));
        size_t target_length = listing_enter(&c->target, listing_name(entry));
        status = copy_entry(c);
        c->source.length = source_length;
        c->target.length = target_length;
    }
    buf_free(&entries);
    return status;
}

/* A new folder takes its mode last, since that may forbid writing. */
static int finish_folder(copy *c, const struct stat *source) {
    return chmod(buf_text(&c->target), source->st_mode) < 0 ? fail_on(c, "chmod", &c->target) : preserve_times(c, source);
}

static int copy_folder(copy *c, const struct stat *source, bool target_exists) {
    if (target_exists && (c->options & (COPY_ERROR_ON_EXIST | COPY_FORCE)) == COPY_ERROR_ON_EXIST)
        return refuse(c, "ERR_FS_CP_EEXIST");
    if (!target_exists && mkdir(buf_text(&c->target), source->st_mode | S_IRWXU) < 0) return fail_on(c, "mkdir", &c->target);
    if (c->options & COPY_SHALLOW) return target_exists ? FOLDER_EXISTED : FOLDER_MADE;
    int status = copy_entries(c);
    return status < 0 || target_exists ? status : finish_folder(c, source);
}

/* Refuses a target inside the source, whatever links lead there, and makes the target's parents. */
static int prepare_root(copy *c, const struct stat *source) {
    char *target = g_canonicalize_filename(buf_text(&c->target), NULL), *parent = g_path_get_dirname(buf_text(&c->target));
    char *real = NULL;
    for (char *slash; S_ISDIR(source->st_mode) && !(real = realpath(target, NULL)) && (slash = strrchr(target, '/'));)
        *slash = 0;
    char *real_source = real ? realpath(buf_text(&c->source), NULL) : NULL;
    int status = real_source && contains(real_source, real) ? refuse(c, "intoItself") : 0;
    if (status == 0 && S_ISDIR(source->st_mode) && !(c->options & COPY_RECURSIVE)) status = refuse(c, "notRecursive");
    if (status == 0) status = (int)fs_make_folders(c->call, parent, ACCESSPERMS);
    free(real);
    free(real_source);
    g_free(target);
    g_free(parent);
    return status;
}

static int copy_entry(copy *c) {
    struct stat source, target;
    if (inspect(c, &c->source, &source) < 0) return fail_on(c, c->options & COPY_DEREFERENCE ? "stat" : "lstat", &c->source);
    if (c->options & COPY_FINISH_FOLDER) return finish_folder(c, &source);
    bool target_exists = inspect(c, &c->target, &target) == 0;
    if (!target_exists && errno != ENOENT) return fail_on(c, "lstat", &c->target);
    if (target_exists && is_same_file(&source, &target)) return refuse(c, "ontoItself");
    if (target_exists && S_ISDIR(source.st_mode) != S_ISDIR(target.st_mode))
        return refuse(c, S_ISDIR(source.st_mode) ? "ERR_FS_CP_DIR_TO_NON_DIR" : "ERR_FS_CP_NON_DIR_TO_DIR");

    int status = c->options & COPY_NESTED ? 0 : prepare_root(c, &source);
    if (status < 0) return status;
    c->options |= COPY_NESTED;
    switch (source.st_mode & S_IFMT) {
    case S_IFDIR: return copy_folder(c, &source, target_exists);
    case S_IFLNK: return copy_link(c);
    case S_IFSOCK: return refuse(c, "ERR_FS_CP_SOCKET");
    case S_IFIFO: return refuse(c, "ERR_FS_CP_FIFO_PIPE");
    default: return copy_file(c, &source, target_exists);
    }
}

int64_t fs_copy_tree(fs_call *call) {
    copy c = {call, call->arg[3].integer};
    buf_append(&c.source, call->arg[0].bytes);
    buf_append(&c.target, call->arg[1].bytes);
    int status = copy_entry(&c);
    buf_free(&c.source);
    buf_free(&c.target);
    return status;
}
