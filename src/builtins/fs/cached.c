/*
 * Answers from the kernel's caches, on the loop's own thread. For a small file that costs the loop less than waking a pool
 * thread and being woken by it. Every call here is one that the kernel refuses rather than wait for a disk; the pool then takes
 * over, and it also meets and reports any error.
 */
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "builtins/fs/operations.h"

enum { LARGEST_CACHED_READ = 64 * 1024 };

static int open_cached(const char *path, int flags) {
    struct open_how how = {.flags = (uint64_t)flags | O_CLOEXEC, .resolve = RESOLVE_CACHED};
    return (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how);
}

/* O_PATH opens nothing, so a FIFO or a device is not disturbed. False unless the file is on a block device of this machine. */
static bool stat_cached(const char *path, int flags, uv_stat_t *out) {
    int fd = open_cached(path, O_PATH | flags);
    if (fd < 0) return false;
    bool found = fs_describe(fd, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, out) == 0;
    close(fd);
    return found && major(out->st_dev) != 0;
}

bool fs_stat_if_cached(fs_call *call) {
    call->status = 1;
    return stat_cached(call->arg[0].text, call->operation->work == fs_lstat ? O_NOFOLLOW : 0, &call->stat);
}

/* Where the cache ends before the file does, the read is undone: callers take a short read of a file for its end. */
bool fs_read_if_cached(fs_call *call) {
    int fd = (int)call->arg[0].integer;
    int64_t position = call->arg[1].integer;
    if (call->pieces->iov_len > LARGEST_CACHED_READ) return false;
    int64_t count = call->status = preadv2(fd, call->pieces, 1, position, RWF_NOWAIT);
    if (count < 0 || (size_t)count == call->pieces->iov_len) return count >= 0;
    if (fs_describe(fd, "", AT_EMPTY_PATH | AT_STATX_DONT_SYNC, &call->stat) < 0 || !S_ISREG(call->stat.st_mode)) return true;
    int64_t end = position < 0 ? lseek(fd, 0, SEEK_CUR) : position + count;
    if ((uint64_t)end >= call->stat.st_size) return true;
    if (position < 0) lseek(fd, -count, SEEK_CUR);
    return false;
}

bool fs_read_file_if_cached(fs_call *call) {
    const char *path = call->arg[0].text;
    if (!call->arg[0].given || call->arg[2].integer != O_RDONLY || !stat_cached(path, 0, &call->stat)) return false;
    size_t size = call->stat.st_size;
    if (!S_ISREG(call->stat.st_mode) || size > LARGEST_CACHED_READ) return false;
    int fd = open_cached(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    if (fd < 0) return false;
    /* The spare byte shows a file that has grown. */
    struct iovec space = {buf_reserve(&call->data, size + 1), size + 1};
    bool is_whole = preadv2(fd, &space, 1, 0, RWF_NOWAIT) == (ssize_t)size;
    close(fd);
    if (is_whole) call->data.length = size;
    return is_whole;
}
