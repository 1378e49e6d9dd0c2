/* One call of a file operation: its inputs, which it owns if it runs on the pool, and its outcome. */
#pragma once

#include <errno.h>
#include <sys/statfs.h>
#include <sys/uio.h>

#include "runtime/job.h"

enum { FS_MOST_ARGUMENTS = 7 };

typedef struct fs_call fs_call;

typedef struct {
    const char *kind;    /* "fs.chmod" */
    const char *syscall; /* what its errors name, unless `work` calls fs_fail */
    /* Optional, on the loop: takes the bytes of the arguments that are JS values. False after throwing. */
    bool (*prepare)(js_env *env, fs_call *call);
    /* On either thread. A number for `result`, or a negative errno. */
    int64_t (*work)(fs_call *call);
    /* Optional, on the loop, if `work` succeeded. */
    js_value (*result)(js_env *env, fs_call *call);
    /* Optional, for one that changes nothing: does `work` on the loop if that needs no waiting, and says whether it did. */
    bool (*work_if_cached)(fs_call *call);
} fs_operation;

/* What keeps one piece of memory valid: a pin, or a copy. */
typedef struct {
    js_pin pin;
    void *copy;
} fs_hold;

struct fs_call {
    runtime_job job;
    runtime_job_type type;
    const fs_operation *operation;
    bool on_pool;

    /* `work` may read numbers, booleans and paths. */
    js_arg arg[FS_MOST_ARGUMENTS];
    struct iovec *pieces, only_piece;
    fs_hold *holds, only_hold;
    size_t piece_count;

    int64_t status;
    int opened; /* a descriptor that is closed unless JS receives it; -1 for none */
    buf data;
    union {
        uv_stat_t stat;
        struct statfs statfs;
    };
    struct {
        const char *syscall, *path, *destination;
        const char *refusal; /* the code of an error that is no system call's: refusals.js words it */
        arena texts;
    } failure;
};

/* The last of `parameters` is the optional callback. Errors name the first two paths among them. */
js_value fs_run(js_env *env, const fs_operation *operation, const js_parameter *parameters, const js_arg *arg);

/* For `prepare`. Pieces are read by the system, unless they are `filled` by it. `range` is within the bytes of `owner`. */
bool fs_expect_pieces(js_env *env, fs_call *call, size_t count);
bool fs_add_piece(js_env *env, fs_call *call, js_value owner, bytes range, bool filled);

/* For `work`: say what failed, and return `error`, a negative errno. The paths may be NULL, and are copied. */
int fs_fail(fs_call *call, int error, const char *syscall, const char *path, const char *destination);
int fs_refuse(fs_call *call, const char *code, const char *path, const char *destination);

/* The result of a system call, or its negative errno. */
static inline int64_t fs_status(int64_t result) {
    return result < 0 ? -errno : result;
}

/* Results: `status`; and `data`, as a string if an encoding is given and as an ArrayBuffer if not. */
js_value fs_number(js_env *env, fs_call *call);
js_value fs_text(js_env *env, fs_call *call, const js_arg *encoding);
