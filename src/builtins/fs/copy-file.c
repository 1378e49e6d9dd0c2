/* Copying one file. libuv's version truncates even a new target, which makes ext4 write it to the disk when it is closed. */
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builtins/fs/operations.h"

enum { LARGEST_RANGE = 1 << 30, READ_SIZE = 64 * 1024 };

static int pour(int from, int to, size_t size) {
    ssize_t count;
    size_t copied = 0;
    while ((count = copy_file_range(from, NULL, to, NULL, LARGEST_RANGE, 0)) > 0)
        if ((copied += (size_t)count) >= size) return 0;
    /* The kernel does not copy between all kinds of file. This goes on from where it stopped, and meets any real error again.
     */
    uint8_t block[READ_SIZE];
    while ((count = TEMP_FAILURE_RETRY(read(from, block, sizeof block))) > 0) {
        int status = bytes_write_all(bytes_at(block, (size_t)count), to);
        if (status < 0) return status;
    }
    return (int)fs_status(count);
}

static int fill(int from, const struct stat *source, int to, int flags) {
    struct stat target;
    if (fstat(to, &target) < 0) return -errno;
    if (target.st_dev == source->st_dev && target.st_ino == source->st_ino) return 0;
    if (target.st_size > 0 && ftruncate(to, 0) < 0) return -errno;
    /* Some network file systems keep no modes. */
    if (S_ISREG(target.st_mode) && target.st_mode != source->st_mode && fchmod(to, source->st_mode) < 0 && errno != EPERM)
        return -errno;
    if (flags & (UV_FS_COPYFILE_FICLONE | UV_FS_COPYFILE_FICLONE_FORCE)) {
        if (ioctl(to, FICLONE, from) == 0) return 0;
        if (flags & UV_FS_COPYFILE_FICLONE_FORCE) return -errno;
    }
    /* A device may never end, so only its size is copied, which is nothing. */
    return S_ISREG(source->st_mode) ? pour(from, to, (size_t)source->st_size) : 0;
}

static int copy_from(int from, const char *target, int flags) {
    struct stat source;
    if (fstat(from, &source) < 0) return -errno;
    if (S_ISDIR(source.st_mode)) return -EISDIR;
    int to = open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, source.st_mode);
    bool is_new = to >= 0;
    if (!is_new && errno == EEXIST && !(flags & UV_FS_COPYFILE_EXCL))
        to = open(target, O_WRONLY | O_CREAT | O_CLOEXEC, source.st_mode);
    if (to < 0) return -errno;
    int status = fill(from, &source, to, flags);
    if (close(to) < 0 && status == 0) status = -errno;
    if (status < 0 && is_new) unlink(target);
    return status;
}

int fs_copy_contents(const char *source, const char *target, int flags) {
    int from = open(source, O_RDONLY | O_CLOEXEC);
    if (from < 0) return -errno;
    int status = copy_from(from, target, flags);
    close(from);
    return status;
}

int64_t fs_copy_file(fs_call *call) {
    return fs_copy_contents(call->arg[0].text, call->arg[1].text, (int)call->arg[2].integer);
}
