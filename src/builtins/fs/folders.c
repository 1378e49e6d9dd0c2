/* Listing folders. JS receives one string, in which a NUL ends each entry. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builtins/fs/listing.h"
#include "builtins/fs/operations.h"

int64_t fs_open_folder(fs_call *call) {
    return call->opened = listing_open(AT_FDCWD, call->arg[0].text, 0);
}

/* Gives nothing only at the end. */
int64_t fs_read_folder(fs_call *call) {
    int status;
    while ((status = listing_read_some((int)call->arg[0].integer, &call->data)) > 0 && call->data.length == 0) continue;
    return status;
}

/* A recursive listing goes breadth first, and follows links. */
typedef struct folder {
    struct folder *next, *parent;
    const char *path; /* from the root of the listing */
    dev_t device;
    ino_t inode;
} folder;

typedef struct {
    fs_call *call;
    bool typed, recursive;
    folder *last;
    arena memory;
    buf path, entries, sorted;
} walk;

static bool is_own_ancestor(int fd, folder *here) {
    struct stat file;
    if (fstat(fd, &file) < 0) return false;
    here->device = file.st_dev;
    here->inode = file.st_ino;
    for (const folder *above = here->parent; above; above = above->parent)
        if (above->device == here->device && above->inode == here->inode) return true;
    return false;
}

static bool leads_to_folder(int fd, const char *entry) {
    struct stat file;
    if (listing_type(entry) != UV_DIRENT_LINK) return listing_type(entry) == UV_DIRENT_DIR;
    return fstatat(fd, listing_name(entry), &file, 0) == 0 && S_ISDIR(file.st_mode);
}

static void add_entry(walk *w, int fd, folder *parent, const char *entry) {
    buf *out = &w->call->data;
    if (w->typed) buf_append_byte(out, entry[0]);
    size_t start = out->length;
    buf_append_text(out, parent->path);
    if (parent->parent) buf_append_byte(out, '/');
    buf_append_text(out, listing_name(entry));
    if (w->recursive && leads_to_folder(fd, entry)) {
        w->last = w->last->next = ARENA_NEW(&w->memory, folder);
        w->last->parent = parent;
        w->last->path = arena_copy_text(&w->memory, bytes_slice(buf_bytes(out), start, out->length));
    }
    buf_append_byte(out, 0);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(listing_name(*(const char *const *)a), listing_name(*(const char *const *)b));
}

static int list_folder(walk *w, folder *here) {
    w->path.length = w->entries.length = w->sorted.length = 0;
    buf_append(&w->path, w->call->arg[0].bytes);
    if (here->parent) listing_enter(&w->path, here->path);
    int fd = listing_open(AT_FDCWD, buf_text(&w->path), 0);
    if (fd < 0) return fd;
    int status = w->recursive && is_own_ancestor(fd, here) ? 0 : listing_read_all(fd, &w->entries);

    LISTING_EACH(entry, &w->entries) buf_append(&w->sorted, bytes_at(&entry, sizeof entry));
    const char **sorted = (const char **)(void *)w->sorted.data;
    size_t count = w->sorted.length / sizeof *sorted;
    if (count > 1) qsort(sorted, count, sizeof *sorted, compare_names);
    for (size_t i = 0; i < count; i++) add_entry(w, fd, here, sorted[i]);
    close(fd);
    return status;
}

int64_t fs_readdir(fs_call *call) {
    folder root = {.path = ""};
    walk w = {call, .typed = call->arg[2].boolean, .recursive = call->arg[3].boolean, .last = &root};
    int status = 0;
    for (folder *here = &root; here && status == 0; here = here->next) status = list_folder(&w, here);
    if (status < 0) fs_fail(call, status, "scandir", buf_text(&w.path), NULL);
    arena_free(&w.memory);
    buf_free(&w.path);
    buf_free(&w.entries);
    buf_free(&w.sorted);
    return status;
}
