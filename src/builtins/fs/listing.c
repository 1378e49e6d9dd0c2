#include "builtins/fs/listing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdalign.h>
#include <sys/stat.h>

enum { BATCH_SIZE = 32 * 1024 };

int listing_open(int parent, const char *path, int extra_flags) {
    int fd = openat(parent, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | extra_flags);
    return fd < 0 ? -errno : fd;
}

static uv_dirent_type_t type_of(int folder, const struct dirent64 *entry) {
    static const uv_dirent_type_t types[16] = {
        [DT_REG] = UV_DIRENT_FILE,    [DT_DIR] = UV_DIRENT_DIR,  [DT_LNK] = UV_DIRENT_LINK,  [DT_FIFO] = UV_DIRENT_FIFO,
        [DT_SOCK] = UV_DIRENT_SOCKET, [DT_CHR] = UV_DIRENT_CHAR, [DT_BLK] = UV_DIRENT_BLOCK,
    };
    /* Some file systems keep no types in their folders. */
    struct stat file;
    bool looked = entry->d_type == DT_UNKNOWN && fstatat(folder, entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0;
    return types[(looked ? IFTODT(file.st_mode) : entry->d_type) % COUNT_OF(types)];
}

int listing_read_some(int folder, buf *entries) {
    alignas(struct dirent64) char batch[BATCH_SIZE];
    ssize_t size = getdents64(folder, batch, sizeof batch);
    /* A folder that has been removed is empty. */
    if (size < 0) return errno == ENOENT ? 0 : -errno;
    for (ssize_t at = 0; at < size;) {
        const struct dirent64 *entry = (const void *)(batch + at);
        at += entry->d_reclen;
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        buf_append_byte(entries, '0' + type_of(folder, entry));
        buf_append(entries, bytes_at(entry->d_name, strlen(entry->d_name) + 1));
    }
    return size > 0;
}

int listing_read_all(int folder, buf *entries) {
    int status;
    while ((status = listing_read_some(folder, entries)) > 0) continue;
    return status;
}
