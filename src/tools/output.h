/* A file that a tool writes when it ends. It is opened first, so that a bad path is reported before the work is done. */
#pragma once

#include "base/bytes.h"

typedef struct {
    const char *tool, *path;
    int fd;
} output_file;

/* Each is false after saying what is wrong on standard error. What the file held is kept until it is written. */
bool output_open(output_file *file, const char *tool, const char *path);
bool output_write(const output_file *file, bytes content);
