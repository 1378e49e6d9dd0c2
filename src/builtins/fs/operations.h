/* The parts of the operations that bindings.c lists, with their arguments. call.h says what each kind of part does. */
#pragma once

#include "builtins/fs/call.h"

typedef bool fs_prepare(js_env *env, fs_call *call);
typedef int64_t fs_work(fs_call *call);
typedef js_value fs_result(js_env *env, fs_call *call);

/* descriptors.c */
fs_prepare fs_forget_descriptor;
fs_work fs_open, fs_close, fs_make_temporary_file;
fs_result fs_descriptor, fs_temporary_file;

/* A binding, for a descriptor that passes from one thread to another. */
js_value fs_set_owned(js_env *env, const js_arg *arg);

/* contents.c */
fs_prepare fs_take_read_range, fs_take_write_range, fs_take_read_list, fs_take_write_list, fs_take_data;
fs_work fs_read, fs_write, fs_read_file, fs_write_file, fs_truncate, fs_sync, fs_sync_data;
fs_result fs_file_contents;

/* metadata.c */
fs_work fs_access, fs_exists, fs_stat, fs_lstat, fs_fstat, fs_statfs, fs_chmod, fs_fchmod, fs_chown, fs_lchown, fs_fchown;
fs_work fs_utime, fs_lutime, fs_futime;
fs_result fs_boolean, fs_stat_fields, fs_statfs_fields;

/* statx, giving 0 or a negative errno. */
int fs_describe(int folder, const char *path, int flags, uv_stat_t *out);

/* cached.c */
bool fs_stat_if_cached(fs_call *call);
bool fs_read_if_cached(fs_call *call);
bool fs_read_file_if_cached(fs_call *call);

/* names.c */
fs_work fs_rename, fs_link, fs_symlink, fs_unlink, fs_rmdir, fs_readlink, fs_realpath, fs_mkdir, fs_make_temporary_folder;
fs_result fs_name;

/* Makes `path` and its missing parents. Gives the length of the first path that it made, or 0. It writes on `path`, and
 * restores it. */
int64_t fs_make_folders(fs_call *call, char *path, mode_t mode);

/* copy-file.c. `flags` are the UV_FS_COPYFILE ones. 0 or a negative errno. */
fs_work fs_copy_file;
int fs_copy_contents(const char *source, const char *target, int flags);

/* folders.c, remove.c and copy.c */
fs_work fs_readdir, fs_open_folder, fs_read_folder, fs_remove, fs_copy_tree;
