/* What is known about a file besides its contents. Given no loop, libuv's functions run on the calling thread. */
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "builtins/fs/operations.h"

int64_t fs_access(fs_call *call) {
    return fs_status(access(call->arg[0].text, (int)call->arg[1].integer));
}

int64_t fs_exists(fs_call *call) {
    return access(call->arg[0].text, F_OK) == 0;
}

js_value fs_boolean(js_env *env, fs_call *call) {
    return js_boolean(env, call->status);
}

static uv_timespec_t time_of(struct statx_timestamp time) {
    return (uv_timespec_t){time.tv_sec, time.tv_nsec};
}

int fs_describe(int folder, const char *path, int flags, uv_stat_t *out) {
    struct statx s;
    if (statx(folder, path, flags, STATX_BASIC_STATS | STATX_BTIME, &s) < 0) return -errno;
    *out = (uv_stat_t){
        .st_dev = makedev(s.stx_dev_major, s.stx_dev_minor),
        .st_mode = s.stx_mode,
        .st_nlink = s.stx_nlink,
        .st_uid = s.stx_uid,
        .st_gid = s.stx_gid,
        .st_rdev = makedev(s.stx_rdev_major, s.stx_rdev_minor),
        .st_ino = s.stx_ino,
        .st_size = s.stx_size,
        .st_blksize = s.stx_blksize,
        .st_blocks = s.stx_blocks,
        .st_atim = time_of(s.stx_atime),
        .st_mtim = time_of(s.stx_mtime),
        .st_ctim = time_of(s.stx_ctime),
        .st_birthtim = time_of(s.stx_btime),
    };
    return 0;
}

/* 1 if there is a file, and 0 if there is none and that is allowed. */
static int64_t keep_stat(fs_call *call, int folder, const char *path, int flags) {
    int status = fs_describe(folder, path, flags, &call->stat);
    if (status == 0) return 1;
    return call->arg[2].boolean && (status == -ENOENT || status == -ENOTDIR) ? 0 : status;
}

int64_t fs_stat(fs_call *call) {
    return keep_stat(call, AT_FDCWD, call->arg[0].text, 0);
}

int64_t fs_lstat(fs_call *call) {
    return keep_stat(call, AT_FDCWD, call->arg[0].text, AT_SYMLINK_NOFOLLOW);
}

int64_t fs_fstat(fs_call *call) {
    return keep_stat(call, (int)call->arg[0].integer, "", AT_EMPTY_PATH);
}

/* Fills the slots in the order that stats.js reads: with numbers, or with 64-bit integers if bigints are wanted. */
js_value fs_stat_fields(js_env *env, fs_call *call) {
    if (!call->status) return js_boolean(env, false);
    const uv_stat_t *s = &call->stat;
    const uint64_t counts[] = {s->st_dev,  s->st_mode,    s->st_nlink, s->st_uid,  s->st_gid,
                               s->st_rdev, s->st_blksize, s->st_ino,   s->st_size, s->st_blocks};
    const int64_t times[] = {s->st_atim.tv_sec, s->st_atim.tv_nsec, s->st_mtim.tv_sec,     s->st_mtim.tv_nsec,
                             s->st_ctim.tv_sec, s->st_ctim.tv_nsec, s->st_birthtim.tv_sec, s->st_birthtim.tv_nsec};
    double *slots = js_slots(env);
    if (call->arg[1].boolean) {
        memcpy(slots, counts, sizeof counts);
        memcpy(slots + COUNT_OF(counts), times, sizeof times);
    } else {
        for (size_t i = 0; i < COUNT_OF(counts); i++) *slots++ = (double)counts[i];
        for (size_t i = 0; i < COUNT_OF(times); i++) *slots++ = (double)times[i];
    }
    return js_boolean(env, true);
}

int64_t fs_statfs(fs_call *call) {
    return fs_status(statfs(call->arg[0].text, &call->statfs));
}

/* Fills the slots with 64-bit integers. */
js_value fs_statfs_fields(js_env *env, fs_call *call) {
    const struct statfs *s = &call->statfs;
    const uint64_t fields[] = {s->f_type,  s->f_bsize,  s->f_frsize, s->f_blocks,
                               s->f_bfree, s->f_bavail, s->f_files,  s->f_ffree};
    memcpy(js_slots(env), fields, sizeof fields);
    return js_undefined(env);
}

int64_t fs_chmod(fs_call *call) {
    return fs_status(chmod(call->arg[0].text, (mode_t)call->arg[1].integer));
}

int64_t fs_fchmod(fs_call *call) {
    return fs_status(fchmod((int)call->arg[0].integer, (mode_t)call->arg[1].integer));
}

int64_t fs_chown(fs_call *call) {
    return fs_status(chown(call->arg[0].text, (uid_t)call->arg[1].integer, (gid_t)call->arg[2].integer));
}

int64_t fs_lchown(fs_call *call) {
    return fs_status(lchown(call->arg[0].text, (uid_t)call->arg[1].integer, (gid_t)call->arg[2].integer));
}

int64_t fs_fchown(fs_call *call) {
    return fs_status(fchown((int)call->arg[0].integer, (uid_t)call->arg[1].integer, (gid_t)call->arg[2].integer));
}

int64_t fs_utime(fs_call *call) {
    uv_fs_t request;
    return uv_fs_utime(NULL, &request, call->arg[0].text, call->arg[1].number, call->arg[2].number, NULL);
}

int64_t fs_lutime(fs_call *call) {
    uv_fs_t request;
    return uv_fs_lutime(NULL, &request, call->arg[0].text, call->arg[1].number, call->arg[2].number, NULL);
}

int64_t fs_futime(fs_call *call) {
    uv_fs_t request;
    return uv_fs_futime(NULL, &request, (int)call->arg[0].integer, call->arg[1].number, call->arg[2].number, NULL);
}
