/* fs.rm. Each name is removed through its open folder, so a link that takes a folder's place meanwhile is not followed. */
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builtins/fs/listing.h"
#include "builtins/fs/operations.h"

enum { MOST_DEPTH = 2048 };

/* On failure `call->data`, the path that is being removed, is left at the one at fault. */
static int remove_entry(fs_call *call, int parent, const char *name, bool is_folder, int depth);

static int empty_folder(fs_call *call, int parent, const char *name, int depth) {
    int fd = depth < MOST_DEPTH ? listing_open(parent, name, O_NOFOLLOW) : -ENAMETOOLONG;
    if (fd < 0) return fd;
    buf entries = {0};
    int status = listing_read_all(fd, &entries);
    LISTING_EACH(entry, &entries) {
        if (status < 0) break;
        size_t length = listing_enter(&call->data, listing_name(entry));
        status = remove_entry(call, fd, listing_name(entry), listing_type(entry) == UV_DIRENT_DIR, depth + 1);
        if (status == 0) call->data.length = length;
    }
    buf_free(&entries);
    close(fd);
    return status;
}

static int remove_entry(fs_call *call, int parent, const char *name, bool is_folder, int depth) {
    int status = (int)fs_status(unlinkat(parent, name, is_folder ? AT_REMOVEDIR : 0));
    /* A folder that may not be removed itself, such as a mount point, is still emptied; a link with a slash after it is not. */
    if (is_folder && status < 0 && status != -ENOTDIR && (status = empty_folder(call, parent, name, depth)) == 0)
        status = (int)fs_status(unlinkat(parent, name, AT_REMOVEDIR));
    return status == -ENOENT ? 0 : status;
}

/* As rm(1) does, we refuse these rather than empty a folder that could not then be removed. */
static bool ends_in_dots(const char *path) {
    char *name = g_path_get_basename(path);
    bool is_dots = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    g_free(name);
    return is_dots;
}

static bool may_pass(int error) {
    return error == -EBUSY || error == -EMFILE || error == -ENFILE || error == -ENOTEMPTY || error == -EPERM;
}

int64_t fs_remove(fs_call *call) {
    const char *path = call->arg[0].text;
    bool recursive = call->arg[1].boolean, force = call->arg[2].boolean;
    struct stat file;
    if (lstat(path, &file) < 0) return force && errno == ENOENT ? 0 : -errno;
    if (S_ISDIR(file.st_mode) && !recursive) return fs_refuse(call, "ERR_FS_EISDIR", path, NULL);
    if (ends_in_dots(path)) return fs_fail(call, -EINVAL, "rm", path, NULL);

    for (int64_t attempt = 1;; attempt++) {
        call->data.length = 0;
        buf_append_text(&call->data, path);
        int status = remove_entry(call, AT_FDCWD, path, S_ISDIR(file.st_mode), 0);
        if (status == 0) return 0;
        if (!may_pass(status) || attempt > call->arg[3].integer)
            return fs_fail(call, status, "rm", buf_text(&call->data), NULL);
        uv_sleep((unsigned)(attempt * call->arg[4].integer));
    }
}
