#include "tools/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static bool succeeded(const output_file *file, int status) {
    if (status < 0) fprintf(stderr, "%s: %s: %s\n", file->tool, file->path, strerror(-status));
    return status >= 0;
}

bool output_open(output_file *file, const char *tool, const char *path) {
    *file = (output_file){tool, path, open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666)};
    return succeeded(file, file->fd < 0 ? -errno : 0);
}

bool output_write(const output_file *file, bytes content) {
    /* A pipe or a terminal cannot be cut short, and need not be. */
    if (ftruncate(file->fd, 0) < 0 && errno != EINVAL) return succeeded(file, -errno);
    return succeeded(file, bytes_write_all(content, file->fd));
}
