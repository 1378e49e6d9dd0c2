/* Every file operation. Each takes a callback last, and without one runs on this thread. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builtins/buffer/text.h"
#include "builtins/fs/operations.h"

#define PATH ARG_PATH("path")
#define FD ARG_FD("fd")
#define MODE ARG_UINT32("mode")
#define FLAGS ARG_INT32("flags")
#define ENCODING ARG_ENCODING("encoding", OPTIONAL)
#define OWNER ARG_INTEGER(-1, UINT32_MAX, "uid"), ARG_INTEGER(-1, UINT32_MAX, "gid")
#define TIMES ARG_NUMBER("atime"), ARG_NUMBER("mtime")
#define STAT_OPTIONS ARG_BOOL /* bigint */, ARG_BOOL /* may be missing */
#define FILE_OR_FD ARG_PATH("path", OPTIONAL), ARG_FD("fd", OPTIONAL)
#define RANGE ARG_BYTES("buffer"), ARG_SIZE("offset"), ARG_SIZE("length")
#define POSITION ARG_VALUE /* a number or a bigint; anything else means where the file is now */
#define SOURCE_AND_TARGET ARG_PATH("src"), ARG_PATH("dest")

/* clang-format off */
/*    name         syscall      prepare               work                      result             arguments */
#define OPERATIONS(X) \
    X(open,        "open",      NULL,                 fs_open,                  fs_descriptor,     PATH, FLAGS, MODE) \
    X(close,       "close",     fs_forget_descriptor, fs_close,                 NULL,              FD) \
    X(mkstemp,     "mkstemp",   NULL,                 fs_make_temporary_file,   fs_temporary_file, ARG_PATH("prefix"), ENCODING) \
    X(read,        "read",      fs_take_read_range,   fs_read,                  fs_number,         FD, POSITION, RANGE) \
    X(readv,       "read",      fs_take_read_list,    fs_read,                  fs_number,         FD, POSITION, ARG_VALUE, ARG_UINT32("count")) \
    X(write,       "write",     fs_take_write_range,  fs_write,                 fs_number,         FD, POSITION, RANGE) \
    X(writeText,   "write",     fs_take_data,         fs_write,                 fs_number,         FD, POSITION, ARG_VALUE, ENCODING) \
    X(writev,      "write",     fs_take_write_list,   fs_write,                 fs_number,         FD, POSITION, ARG_VALUE, ARG_UINT32("count")) \
    X(readFile,    "open",      NULL,                 fs_read_file,             fs_file_contents,  FILE_OR_FD, FLAGS, ENCODING) \
    X(writeFile,   "open",      fs_take_data,         fs_write_file,            NULL,              FILE_OR_FD, ARG_VALUE, ENCODING, FLAGS, MODE, ARG_BOOL /* flush */) \
    X(truncate,    "open",      NULL,                 fs_truncate,              NULL,              FILE_OR_FD, ARG_SIZE("len")) \
    X(fsync,       "fsync",     NULL,                 fs_sync,                  NULL,              FD) \
    X(fdatasync,   "fdatasync", NULL,                 fs_sync_data,             NULL,              FD) \
    X(access,      "access",    NULL,                 fs_access,                NULL,              PATH, MODE) \
    X(exists,      "access",    NULL,                 fs_exists,                fs_boolean,        PATH) \
    X(stat,        "stat",      NULL,                 fs_stat,                  fs_stat_fields,    PATH, STAT_OPTIONS) \
    X(lstat,       "lstat",     NULL,                 fs_lstat,                 fs_stat_fields,    PATH, STAT_OPTIONS) \
    X(fstat,       "fstat",     NULL,                 fs_fstat,                 fs_stat_fields,    FD, STAT_OPTIONS) \
    X(statfs,      "statfs",    NULL,                 fs_statfs,                fs_statfs_fields,  PATH) \
    X(chmod,       "chmod",     NULL,                 fs_chmod,                 NULL,              PATH, MODE) \
    X(fchmod,      "fchmod",    NULL,                 fs_fchmod,                NULL,              FD, MODE) \
    X(chown,       "chown",     NULL,                 fs_chown,                 NULL,              PATH, OWNER) \
    X(lchown,      "lchown",    NULL,                 fs_lchown,                NULL,              PATH, OWNER) \
    X(fchown,      "fchown",    NULL,                 fs_fchown,                NULL,              FD, OWNER) \
    X(utimes,      "utime",     NULL,                 fs_utime,                 NULL,              PATH, TIMES) \
    X(lutimes,     "lutime",    NULL,                 fs_lutime,                NULL,              PATH, TIMES) \
    X(futimes,     "futime",    NULL,                 fs_futime,                NULL,              FD, TIMES) \
    X(rename,      "rename",    NULL,                 fs_rename,                NULL,              ARG_PATH("oldPath"), ARG_PATH("newPath")) \
    X(link,        "link",      NULL,                 fs_link,                  NULL,              ARG_PATH("existingPath"), ARG_PATH("newPath")) \
    X(symlink,     "symlink",   NULL,                 fs_symlink,               NULL,              ARG_PATH("target"), PATH) \
    X(unlink,      "unlink",    NULL,                 fs_unlink,                NULL,              PATH) \
    X(rmdir,       "rmdir",     NULL,                 fs_rmdir,                 NULL,              PATH) \
    X(readlink,    "readlink",  NULL,                 fs_readlink,              fs_name,           PATH, ENCODING) \
    X(realpath,    "realpath",  NULL,                 fs_realpath,              fs_name,           PATH, ENCODING, ARG_BOOL /* step by step */) \
    X(mkdir,       "mkdir",     NULL,                 fs_mkdir,                 fs_name,           PATH, ENCODING, MODE, ARG_BOOL /* recursive */) \
    X(mkdtemp,     "mkdtemp",   NULL,                 fs_make_temporary_folder, fs_name,           ARG_PATH("prefix"), ENCODING) \
    X(readdir,     "scandir",   NULL,                 fs_readdir,               fs_name,           PATH, ENCODING, ARG_BOOL /* typed */, ARG_BOOL /* recursive */) \
    X(opendir,     "opendir",   NULL,                 fs_open_folder,           fs_descriptor,     PATH) \
    X(readEntries, "readdir",   NULL,                 fs_read_folder,           fs_name,           FD, ENCODING) \
    X(rm,          "lstat",     NULL,                 fs_remove,                NULL,              PATH, ARG_BOOL /* recursive */, ARG_BOOL /* force */, ARG_UINT32("options.maxRetries"), ARG_FD("options.retryDelay")) \
    X(copyFile,    "copyfile",  NULL,                 fs_copy_file,             NULL,              SOURCE_AND_TARGET, MODE) \
    X(cp,          "cp",        NULL,                 fs_copy_tree,             fs_number,         SOURCE_AND_TARGET, MODE, ARG_UINT32("options"))

#define PARAMETERS(...) {__VA_ARGS__, ARG_FUNCTION("cb", OPTIONAL)}
#define DEFINE(name, syscall, prepare, work, result, ...) \
    static js_value call_##name(js_env *env, const js_arg *arg) { \
        static const fs_operation operation = {"fs." #name, syscall, prepare, work, result}; \
        static const js_parameter parameters[] = PARAMETERS(__VA_ARGS__); \
        return fs_run(env, &operation, parameters, arg); \
    }
#define ROW(name, syscall, prepare, work, result, ...) {#name, call_##name, PARAMETERS(__VA_ARGS__), BINDING_BLOCKS},

OPERATIONS(DEFINE)

static const js_binding bindings[] = {OPERATIONS(ROW) {0}};
/* clang-format on */

static const js_constant constants[] = {
    JS_CONSTANT(UV_FS_SYMLINK_DIR),
    JS_CONSTANT(UV_FS_SYMLINK_JUNCTION),
    JS_CONSTANT(O_RDONLY),
    JS_CONSTANT(O_WRONLY),
    JS_CONSTANT(O_RDWR),
    JS_CONSTANT(UV_DIRENT_UNKNOWN),
    JS_CONSTANT(UV_DIRENT_FILE),
    JS_CONSTANT(UV_DIRENT_DIR),
    JS_CONSTANT(UV_DIRENT_LINK),
    JS_CONSTANT(UV_DIRENT_FIFO),
    JS_CONSTANT(UV_DIRENT_SOCKET),
    JS_CONSTANT(UV_DIRENT_CHAR),
    JS_CONSTANT(UV_DIRENT_BLOCK),
    JS_CONSTANT(S_IFMT),
    JS_CONSTANT(S_IFREG),
    JS_CONSTANT(S_IFDIR),
    JS_CONSTANT(S_IFCHR),
    JS_CONSTANT(S_IFBLK),
    JS_CONSTANT(S_IFIFO),
    JS_CONSTANT(S_IFLNK),
    JS_CONSTANT(S_IFSOCK),
    JS_CONSTANT(O_CREAT),
    JS_CONSTANT(O_EXCL),
    JS_CONSTANT(UV_FS_O_FILEMAP),
    JS_CONSTANT(UV_FS_O_TEMPORARY),
    JS_CONSTANT(UV_FS_O_SHORT_LIVED),
    JS_CONSTANT(UV_FS_O_SEQUENTIAL),
    JS_CONSTANT(UV_FS_O_RANDOM),
    JS_CONSTANT(O_NOCTTY),
    JS_CONSTANT(O_TRUNC),
    JS_CONSTANT(O_APPEND),
    JS_CONSTANT(O_DIRECTORY),
    JS_CONSTANT(O_NOATIME),
    JS_CONSTANT(O_NOFOLLOW),
    JS_CONSTANT(O_SYNC),
    JS_CONSTANT(O_DSYNC),
    JS_CONSTANT(O_DIRECT),
    JS_CONSTANT(O_NONBLOCK),
    JS_CONSTANT(S_IRWXU),
    JS_CONSTANT(S_IRUSR),
    JS_CONSTANT(S_IWUSR),
    JS_CONSTANT(S_IXUSR),
    JS_CONSTANT(S_IRWXG),
    JS_CONSTANT(S_IRGRP),
    JS_CONSTANT(S_IWGRP),
    JS_CONSTANT(S_IXGRP),
    JS_CONSTANT(S_IRWXO),
    JS_CONSTANT(S_IROTH),
    JS_CONSTANT(S_IWOTH),
    JS_CONSTANT(S_IXOTH),
    JS_CONSTANT(F_OK),
    JS_CONSTANT(R_OK),
    JS_CONSTANT(W_OK),
    JS_CONSTANT(X_OK),
    JS_CONSTANT(UV_FS_COPYFILE_EXCL),
    JS_CONSTANT(UV_FS_COPYFILE_FICLONE),
    JS_CONSTANT(UV_FS_COPYFILE_FICLONE_FORCE),
    {"COPYFILE_EXCL", UV_FS_COPYFILE_EXCL},
    {"COPYFILE_FICLONE", UV_FS_COPYFILE_FICLONE},
    {"COPYFILE_FICLONE_FORCE", UV_FS_COPYFILE_FICLONE_FORCE},
    {0},
};

JS_MODULE(fs, bindings, constants);
