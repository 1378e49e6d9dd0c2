/* Opening and closing. The files that a worker thread leaves open are closed when it ends. */
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "builtins/fs/operations.h"

/* Another thread, or a socket, may have closed a descriptor since, and its number may have been given out again. */
static bool is_same_file(int fd, const struct stat *opened) {
    struct stat now;
    return fstat(fd, &now) == 0 && now.st_dev == opened->st_dev && now.st_ino == opened->st_ino;
}

static void close_if_open(gpointer fd, gpointer opened, gpointer context) {
    (void)context;
    if (is_same_file(GPOINTER_TO_INT(fd), opened)) close(GPOINTER_TO_INT(fd));
}

static void open_files_init(runtime *rt, void *state) {
    (void)rt;
    *(GHashTable **)state = g_hash_table_new_full(NULL, NULL, NULL, free);
}

static void open_files_destroy(runtime *rt, void *state) {
    (void)rt;
    if (!*(GHashTable **)state) return;
    g_hash_table_foreach(*(GHashTable **)state, close_if_open, NULL);
    g_hash_table_destroy(*(GHashTable **)state);
}

static runtime_state_type open_files_type = {sizeof(GHashTable *), open_files_init, open_files_destroy};

/* NULL on the main thread, whose end is the process's, and in a worker that leaves its files open. */
static GHashTable *open_files(js_env *env) {
    runtime *rt = runtime_of(env);
    return rt->options.on_exit ? *(GHashTable **)runtime_state(rt, &open_files_type) : NULL;
}

int64_t fs_open(fs_call *call) {
    const js_arg *arg = call->arg;
    call->opened = TEMP_FAILURE_RETRY(open(arg[0].text, (int)arg[1].integer | O_CLOEXEC, (mode_t)arg[2].integer));
    return fs_status(call->opened);
}

static void set_owned(js_env *env, int fd, bool owned) {
    GHashTable *files = open_files(env);
    if (!files) return;
    struct stat *opened = MEMORY_NEW(struct stat);
    if (owned && fstat(fd, opened) == 0) {
        g_hash_table_insert(files, GINT_TO_POINTER(fd), opened);
    } else {
        free(opened);
        g_hash_table_remove(files, GINT_TO_POINTER(fd));
    }
}

js_value fs_set_owned(js_env *env, const js_arg *arg) {
    set_owned(env, (int)arg[0].integer, arg[1].boolean);
    return js_undefined(env);
}

js_value fs_descriptor(js_env *env, fs_call *call) {
    int fd = call->opened;
    call->opened = -1;
    set_owned(env, fd, true);
    return js_number(env, fd);
}

int64_t fs_make_temporary_file(fs_call *call) {
    buf_printf(&call->data, "%sXXXXXX", call->arg[0].text);
    call->opened = mkostemp(buf_text(&call->data), O_CLOEXEC);
    if (call->opened >= 0) return 0;
    int error = -errno;
    return fs_fail(call, error, "mkstemp", arena_printf(&call->failure.texts, "%sXXXXXX", call->arg[0].text), NULL);
}

/* Gives [name, descriptor]. */
js_value fs_temporary_file(js_env *env, fs_call *call) {
    js_value name = fs_name(env, call);
    return name ? js_array(env, JS_VALUES(name, fs_descriptor(env, call))) : NULL;
}

bool fs_forget_descriptor(js_env *env, fs_call *call) {
    set_owned(env, (int)call->arg[0].integer, false);
    /* If the job is cancelled, the descriptor is closed all the same. */
    call->opened = (int)call->arg[0].integer;
    return true;
}

int64_t fs_close(fs_call *call) {
    int fd = call->opened;
    call->opened = -1;
    /* An interrupted close has released the descriptor too. */
    return close(fd) < 0 && errno != EINTR ? -errno : 0;
}

/* For a worker, before its program starts. */
static js_value leave_all_open(js_env *env, const js_arg *arg) {
    (void)arg;
    g_clear_pointer((GHashTable **)runtime_state(runtime_of(env), &open_files_type), g_hash_table_destroy);
    return js_undefined(env);
}

static const js_binding bindings[] = {
    {"leaveAllOpen", leave_all_open},
    {0},
};

JS_MODULE(descriptors, bindings);
