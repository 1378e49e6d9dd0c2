/* Reading and writing, in pieces and as whole files. */
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builtins/buffer/text.h"
#include "builtins/fs/operations.h"

enum { LARGEST_FILE = INT32_MAX, UNSIZED_READ = 64 * 1024, HUGE_PAGE = 2 * 1024 * 1024 };

/* Replaces the second argument by an integer, which is -1 for the file's own position. */
static void take_position(js_env *env, fs_call *call) {
    js_arg *position = &call->arg[1];
    double number = js_number_value(env, position->value);
    if (number >= 0 && number <= (double)JS_LARGEST_INTEGER && number == trunc(number)) position->integer = (int64_t)number;
    else if (js_type_of(env, position->value) != JS_BIGINT) position->integer = -1;
    else position->integer = (int64_t)js_bigint_value(env, position->value);
}

static bool take_range(js_env *env, fs_call *call, bool filled) {
    const js_arg *view = &call->arg[2];
    size_t start = (size_t)call->arg[3].integer, end = start + (size_t)call->arg[4].integer;
    if (end > view->bytes.length) return js_throw_out_of_range(env, "length", "within the buffer", call->arg[4].value);
    take_position(env, call);
    return fs_add_piece(env, call, view->value, bytes_slice(view->bytes, start, end), filled);
}

bool fs_take_read_range(js_env *env, fs_call *call) {
    return take_range(env, call, true);
}

bool fs_take_write_range(js_env *env, fs_call *call) {
    return take_range(env, call, false);
}

/* The list is a plain array of our own, so that reading it runs none of the program's code. */
static bool take_list(js_env *env, fs_call *call, bool filled) {
    uint32_t count = (uint32_t)call->arg[3].integer;
    take_position(env, call);
    if (!fs_expect_pieces(env, call, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        js_value view = js_get_index(env, call->arg[2].value, i);
        bytes range;
        if (!js_bytes(env, view, &range)) return js_throw_arg_type(env, "buffers", "ArrayBufferView[]", view);
        if (!fs_add_piece(env, call, view, range, filled)) return false;
    }
    return true;
}

bool fs_take_read_list(js_env *env, fs_call *call) {
    return take_list(env, call, true);
}

bool fs_take_write_list(js_env *env, fs_call *call) {
    return take_list(env, call, false);
}

bool fs_take_data(js_env *env, fs_call *call) {
    bytes data;
    if (call->operation->work == fs_write) take_position(env, call);
    return buffer_to_bytes(env, call->arg[2].value, call->arg[3].integer, &data) &&
           fs_add_piece(env, call, call->arg[2].value, data, false);
}

static int at_most_iov_max(size_t count) {
    return count < IOV_MAX ? (int)count : IOV_MAX;
}

int64_t fs_read(fs_call *call) {
    int fd = (int)call->arg[0].integer, count = at_most_iov_max(call->piece_count);
    return fs_status(TEMP_FAILURE_RETRY(preadv2(fd, call->pieces, count, call->arg[1].integer, 0)));
}

/* Goes on after a short write. An error that follows some progress is left for the next call to meet. */
int64_t fs_write(fs_call *call) {
    struct iovec *piece = call->pieces, *end = piece + call->piece_count;
    int64_t position = call->arg[1].integer, total = 0;
    while (piece < end) {
        int count = at_most_iov_max((size_t)(end - piece));
        ssize_t written =
            TEMP_FAILURE_RETRY(pwritev2((int)call->arg[0].integer, piece, count, position < 0 ? -1 : position + total, 0));
        if (written < 0) return total ? total : -errno;
        total += written;
        const struct iovec *first = piece;
        for (; piece < end && (size_t)written >= piece->iov_len; piece++) written -= (ssize_t)piece->iov_len;
        if (written > 0) *piece = (struct iovec){(char *)piece->iov_base + written, piece->iov_len - (size_t)written};
        else if (piece == first) break;
    }
    return total;
}

/* Gives the descriptor argument, or else opens the path argument. */
static int open_target(fs_call *call, int64_t flags, int64_t mode) {
    if (!call->arg[0].given) return call->arg[1].given ? (int)call->arg[1].integer : -EBADF;
    return (int)fs_status(TEMP_FAILURE_RETRY(open(call->arg[0].text, (int)flags | O_CLOEXEC, (mode_t)mode)));
}

/* A network file system may report a failed write only when the file is closed. */
static int64_t close_target(fs_call *call, int fd, int64_t status) {
    if (call->arg[0].given && close(fd) < 0 && errno != EINTR && status >= 0) return fs_fail(call, -errno, "close", NULL, NULL);
    return status;
}

static int refuse_size(fs_call *call, uint64_t size) {
    return fs_refuse(call, "ERR_FS_FILE_TOO_LARGE", arena_printf(&call->failure.texts, "%ju", (uintmax_t)size), NULL);
}

/* Reading a large file into new memory is otherwise mostly page faults. */
static void prefer_huge_pages(const buf *data) {
    size_t skipped = -(uintptr_t)data->data % HUGE_PAGE;
    if (data->capacity >= skipped + HUGE_PAGE)
        madvise(data->data + skipped, (data->capacity - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

static int read_to_end(fs_call *call, int fd) {
    struct stat file;
    if (fstat(fd, &file) < 0) return fs_fail(call, -errno, "fstat", NULL, NULL);
    /* Files under /proc say that they are empty. */
    size_t size = S_ISREG(file.st_mode) ? (size_t)file.st_size : 0;
    buf *data = &call->data;
    while (size == 0 || data->length < size) {
        if (size > LARGEST_FILE || data->length > LARGEST_FILE) return refuse_size(call, size ? size : data->length);
        size_t wanted = size ? size - data->length : UNSIZED_READ;
        if (!buf_try_reserve(data, wanted)) return fs_fail(call, -ENOMEM, "read", NULL, NULL);
        if (size) prefer_huge_pages(data);
        ssize_t count = read(fd, data->data + data->length, wanted);
        if (count == 0) break;
        if (count > 0) data->length += (size_t)count;
        else if (errno == EAGAIN && !call->arg[0].given) poll(&(struct pollfd){fd, POLLIN}, 1, -1);
        else if (errno != EINTR) return fs_fail(call, -errno, "read", NULL, NULL);
    }
    return 0;
}

int64_t fs_read_file(fs_call *call) {
    int fd = open_target(call, call->arg[2].integer, DEFFILEMODE);
    return fd < 0 ? fd : close_target(call, fd, read_to_end(call, fd));
}

js_value fs_file_contents(js_env *env, fs_call *call) {
    return fs_text(env, call, &call->arg[3]);
}

int64_t fs_write_file(fs_call *call) {
    int fd = open_target(call, call->arg[4].integer, call->arg[5].integer);
    if (fd < 0) return fd;
    int status = bytes_write_all(bytes_at(call->pieces->iov_base, call->pieces->iov_len), fd);
    if (status < 0) fs_fail(call, status, "write", NULL, NULL);
    else if (call->arg[6].boolean && fsync(fd) < 0) status = fs_fail(call, -errno, "fsync", NULL, NULL);
    return close_target(call, fd, status);
}

int64_t fs_truncate(fs_call *call) {
    int fd = open_target(call, O_RDWR, 0);
    if (fd < 0) return fd;
    return close_target(call, fd, ftruncate(fd, call->arg[2].integer) < 0 ? fs_fail(call, -errno, "ftruncate", NULL, NULL) : 0);
}

int64_t fs_sync(fs_call *call) {
    return fs_status(fsync((int)call->arg[0].integer));
}

int64_t fs_sync_data(fs_call *call) {
    return fs_status(fdatasync((int)call->arg[0].integer));
}
