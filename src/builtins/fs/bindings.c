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
/* The name, the fields of its fs_operation from `syscall` on, and its arguments. */
#define OPERATIONS(X) \
    X(open, ("open", .work = fs_open, .result = fs_descriptor), PATH, FLAGS, MODE) \
    X(close, ("close", .prepare = fs_forget_descriptor, .work = fs_close), FD) \
    X(mkstemp, ("mkstemp", .work = fs_make_temporary_file, .result = fs_temporary_file), ARG_PATH("prefix"), ENCODING) \
    X(read, ("read", .prepare = fs_take_read_range, .work = fs_read, .result = fs_number, .work_if_cached = fs_read_if_cached), \
      FD, POSITION, RANGE) \
    X(readv, ("read", .prepare = fs_take_read_list, .work = fs_read, .result = fs_number), \
      FD, POSITION, ARG_VALUE, ARG_UINT32("count")) \
    X(write, ("write", .prepare = fs_take_write_range, .work = fs_write, .result = fs_number), FD, POSITION, RANGE) \
    X(writeText, ("write", .prepare = fs_take_data, .work = fs_write, .result = fs_number), \
      FD, POSITION, ARG_VALUE, ENCODING) \
    X(writev, ("write", .prepare = fs_take_write_list, .work = fs_write, .result = fs_number), \
      FD, POSITION, ARG_VALUE, ARG_UINT32("count")) \
    X(readFile, ("open", .work = fs_read_file, .result = fs_file_contents, .work_if_cached = fs_read_file_if_cached), \
      FILE_OR_FD, FLAGS, ENCODING) \
    X(writeFile, ("open", .prepare = fs_take_data, .work = fs_write_file), \
      FILE_OR_FD, ARG_VALUE, ENCODING, FLAGS, MODE, ARG_BOOL /* flush */) \
    X(truncate, ("open", .work = fs_truncate), FILE_OR_FD, ARG_SIZE("len")) \
    X(fsync, ("fsync", .work = fs_sync), FD) \
    X(fdatasync, ("fdatasync", .work = fs_sync_data), FD) \
    X(access, ("access", .work = fs_access), PATH, MODE) \
    X(exists, ("access", .work = fs_exists, .result = fs_boolean), PATH) \
    X(stat, ("stat", .work = fs_stat, .result = fs_stat_fields, .work_if_cached = fs_stat_if_cached), PATH, STAT_OPTIONS) \
    X(lstat, ("lstat", .work = fs_lstat, .result = fs_stat_fields, .work_if_cached = fs_stat_if_cached), \
      PATH, STAT_OPTIONS) \
    X(fstat, ("fstat", .work = fs_fstat, .result = fs_stat_fields), FD, STAT_OPTIONS) \
    X(statfs, ("statfs", .work = fs_statfs, .result = fs_statfs_fields), PATH) \
    X(chmod, ("chmod", .work = fs_chmod), PATH, MODE) \
    X(fchmod, ("fchmod", .work = fs_fchmod), FD, MODE) \
    X(chown, ("chown", .work = fs_chown), PATH, OWNER) \
    X(lchown, ("lchown", .work = fs_lchown), PATH, OWNER) \
    X(fchown, ("fchown", .work = fs_fchown), FD, OWNER) \
    X(utimes, ("utime", .work = fs_utime), PATH, TIMES) \
    X(lutimes, ("lutime", .work = fs_lutime), PATH, TIMES) \
    X(futimes, ("futime", .work = fs_futime), FD, TIMES) \
    X(rename, ("rename", .work = fs_rename), ARG_PATH("oldPath"), ARG_PATH("newPath")) \
    X(link, ("link", .work = fs_link), ARG_PATH("existingPath"), ARG_PATH("newPath")) \
    X(symlink, ("symlink", .work = fs_symlink), ARG_PATH("target"), PATH) \
    X(unlink, ("unlink", .work = fs_unlink), PATH) \
    X(rmdir, ("rmdir", .work = fs_rmdir), PATH) \
    X(readlink, ("readlink", .work = fs_readlink, .result = fs_name), PATH, ENCODING) \
    X(realpath, ("realpath", .work = fs_realpath, .result = fs_name), PATH, ENCODING, ARG_BOOL /* step by step */) \
    X(mkdir, ("mkdir", .work = fs_mkdir, .result = fs_name), PATH, ENCODING, MODE, ARG_BOOL /* recursive */) \
    X(mkdtemp, ("mkdtemp", .work = fs_make_temporary_folder, .result = fs_name), ARG_PATH("prefix"), ENCODING) \
    X(readdir, ("scandir", .work = fs_readdir, .result = fs_name), \
      PATH, ENCODING, ARG_BOOL /* typed */, ARG_BOOL /* recursive */) \
    X(opendir, ("opendir", .work = fs_open_folder, .result = fs_descriptor), PATH) \
    X(readEntries, ("readdir", .work = fs_read_folder, .result = fs_name), FD, ENCODING) \
    X(rm, ("lstat", .work = fs_remove), \
      PATH, ARG_BOOL /* recursive */, ARG_BOOL /* force */, ARG_UINT32("options.maxRetries"), ARG_FD("options.retryDelay")) \
    X(copyFile, ("copyfile", .work = fs_copy_file), SOURCE_AND_TARGET, MODE) \
    X(cp, ("cp", .work = fs_copy_tree, .result = fs_number), SOURCE_AND_TARGET, MODE, ARG_UINT32("options"))

#define UNWRAP(...) __VA_ARGS__
#define PARAMETERS(...) {__VA_ARGS__, ARG_FUNCTION("cb", OPTIONAL)}
#define DEFINE(name, fields, ...) \
    static js_value call_##name(js_env *env, const js_arg *arg) { \
        static const fs_operation operation = {"fs." #name, UNWRAP fields}; \
        static const js_parameter parameters[] = PARAMETERS(__VA_ARGS__); \
        return fs_run(env, &operation, parameters, arg); \
    }
#define ROW(name, fields, ...) {#name, call_##name, PARAMETERS(__VA_ARGS__), BINDING_BLOCKS},

OPERATIONS(DEFINE)

static const js_binding bindings[] = {OPERATIONS(ROW) {"setOwned", fs_set_owned, {FD, ARG_BOOL}}, {0}};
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
