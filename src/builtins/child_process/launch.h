/* Starting a program. posix_spawn shares our memory until the program runs, so its cost does not grow with the heap. */
#pragma once

#include <sys/types.h>

#include "engine/binding.h"

/* What one of the child's descriptors is, unless it is a descriptor of ours. */
enum { LAUNCH_NOTHING = -1, LAUNCH_PIPE = -2 };

/*
 * The first arguments of a binding that launches. The command is the file, the working folder (or nothing) and argv; a NUL ends
 * each of those, and each variable. `stdio` is an Int32Array, in which our end replaces each LAUNCH_PIPE.
 */
#define LAUNCH_PARAMETERS \
    ARG_TEXT("command"), ARG_TEXT("env"), ARG_BYTES("stdio"), ARG_BOOL /* detached */, ARG_INT32("options.uid", OPTIONAL), \
        ARG_INT32("options.gid", OPTIONAL)

enum { LAUNCH_STDIO = 2, LAUNCH_PARAMETER_COUNT = 6 };

typedef struct {
    pid_t pid;
    int pidfd; /* readable once it has ended */
} launched;

/* 0 or a negative errno. Afterwards `stdio` holds our ends of the pipes, also if the program could not run, and else -1. */
int launch(js_env *env, const js_arg *arg, launched *child);

/* Waits for the child, and gives its exit code, or the number of the signal that ended it negated. */
int launch_reap(pid_t pid);
