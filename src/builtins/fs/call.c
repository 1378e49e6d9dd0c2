#include "builtins/fs/call.h"

#include <unistd.h>

#include "base/memory.h"
#include "builtins/buffer/text.h"

/* Below this, a copy is cheaper than a pin. */
enum { LEAST_PINNED = 4096 };

int fs_fail(fs_call *call, int error, const char *syscall, const char *path, const char *destination) {
    arena *texts = &call->failure.texts;
    call->failure.syscall = syscall;
    call->failure.path = path ? arena_copy_text(texts, bytes_of_text(path)) : NULL;
    call->failure.destination = destination ? arena_copy_text(texts, bytes_of_text(destination)) : NULL;
    return error;
}

int fs_refuse(fs_call *call, const char *code, const char *path, const char *destination) {
    call->failure.refusal = code;
    return fs_fail(call, -EINVAL, NULL, path, destination);
}

js_value fs_number(js_env *env, fs_call *call) {
    return js_number(env, (double)call->status);
}

js_value fs_text(js_env *env, fs_call *call, const js_arg *encoding) {
    if (encoding->given) return buffer_to_string(env, buf_bytes(&call->data), encoding->integer);
    return js_array_buffer(env, buf_take(&call->data));
}

bool fs_expect_pieces(js_env *env, fs_call *call, size_t count) {
    if (count <= 1) return true;
    /* One block: the holds follow the pieces. */
    struct iovec *pieces = calloc(count, sizeof(struct iovec) + sizeof(fs_hold));
    if (!pieces) return js_throw_out_of_memory(env);
    call->pieces = pieces;
    call->holds = (fs_hold *)(pieces + count);
    return true;
}

bool fs_add_piece(js_env *env, fs_call *call, js_value owner, bytes range, bool filled) {
    struct iovec *piece = &call->pieces[call->piece_count];
    fs_hold *hold = &call->holds[call->piece_count++];
    *piece = (struct iovec){range.data, range.length};
    if (!call->on_pool || range.length == 0) return true;

    bytes before;
    if ((filled || range.length >= LEAST_PINNED) && js_bytes(env, owner, &before)) {
        size_t offset = (size_t)(range.data - before.data);
        if (js_pin_set(env, &hold->pin, owner)) {
            /* Pinning moves the bytes of a small array out of the collected heap. */
            piece->iov_base = hold->pin.data.data + offset;
            return true;
        }
        if (filled) return false;
        js_catch(env);
    }
    if (!(hold->copy = malloc(range.length))) return js_throw_out_of_memory(env);
    piece->iov_base = memcpy(hold->copy, range.data, range.length);
    return true;
}

/* How many jobs are in flight that have no `work_if_cached`, and so may change a file. */
static runtime_state_type changes_in_flight = {sizeof(size_t)};

static size_t *changes_of(js_env *env) {
    return runtime_state(runtime_of(env), &changes_in_flight);
}

/*
 * An answer from the cache must not overtake a change. It is delivered by the next poll, so only from within a poll does it
 * come after the immediates, as a pool thread's answer would.
 */
static bool answer_from_cache(js_env *env, fs_call *call) {
    event_loop *loop = &runtime_of(env)->loop;
    /* Many at once go faster on the pool, which has more cores. */
    return loop->phase == PHASE_POLL && list_is_empty(&loop->jobs) && *changes_of(env) == 0 &&
           call->operation->work_if_cached(call);
}

static void on_work(runtime_job *job) {
    fs_call *call = container_of(job, fs_call, job);
    call->status = call->operation->work(call);
}

static js_value throw_refusal(js_env *env, const fs_call *call) {
    js_value require = js_get(env, js_env_calls(env), "require");
    js_value refusals = js_call(env, require, JS_VALUES(js_text(env, "builtins/fs/refusals")));
    const char *path = call->failure.path, *destination = call->failure.destination;
    js_value word = js_get(env, refusals, call->failure.refusal);
    return js_throw(env, js_call(env, word, JS_VALUES(js_text(env, path), js_text(env, destination ? destination : ""))));
}

static js_value on_result(js_env *env, runtime_job *job) {
    fs_call *call = container_of(job, fs_call, job);
    if (call->status >= 0) return call->operation->result ? call->operation->result(env, call) : js_undefined(env);
    if (call->failure.refusal) return throw_refusal(env, call);
    return js_throw_errno(env, (int)call->status, call->failure.syscall, call->failure.path, call->failure.destination);
}

static void release_contents(js_env *env, fs_call *call) {
    for (size_t i = 0; call->on_pool && i < call->piece_count; i++) {
        js_ref_drop(env, &call->holds[i].pin.owner);
        free(call->holds[i].copy);
    }
    if (call->pieces != &call->only_piece) free(call->pieces);
    if (call->opened >= 0) close(call->opened);
    buf_free(&call->data);
    arena_free(&call->failure.texts);
    if (call->on_pool && !call->operation->work_if_cached) --*changes_of(env);
}

static void on_destroy(js_env *env, runtime_job *job) {
    fs_call *call = container_of(job, fs_call, job);
    release_contents(env, call);
    if (call->on_pool) free(call);
}

static bool is_path(const js_parameter *parameter, const js_arg *arg) {
    return parameter->kind == JS_PARAMETER_PATH && arg->given;
}

js_value fs_run(js_env *env, const fs_operation *operation, const js_parameter *parameters, const js_arg *arg) {
    size_t count = 0, text_size = 0;
    for (; parameters[count].kind != JS_PARAMETER_FUNCTION; count++)
        if (is_path(&parameters[count], &arg[count])) text_size += arg[count].bytes.length + 1;
    const js_arg *callback = &arg[count];
    CHECK(count <= FS_MOST_ARGUMENTS);

    /* A call on the pool has copies of its paths right behind it. */
    fs_call here, *call = callback->given ? malloc(sizeof *call + text_size) : &here;
    if (!call) return js_throw_out_of_memory(env);
    *call = (fs_call){
        .type = {operation->kind, LANE_FILE, on_work, on_result, on_destroy},
        .operation = operation,
        .on_pool = callback->given,
        .pieces = &call->only_piece,
        .holds = &call->only_hold,
        .opened = -1,
        .failure.syscall = operation->syscall,
    };
    char *spare = (char *)(call + 1);
    for (size_t i = 0; i < count; i++) {
        call->arg[i] = arg[i];
        if (!is_path(&parameters[i], &arg[i])) continue;
        if (call->on_pool) {
            call->arg[i].text = memcpy(spare, arg[i].text, arg[i].bytes.length + 1);
            spare += arg[i].bytes.length + 1;
        }
        *(call->failure.path ? &call->failure.destination : &call->failure.path) = call->arg[i].text;
    }

    if (call->on_pool && !operation->work_if_cached) ++*changes_of(env);
    if (operation->prepare && !operation->prepare(env, call)) {
        release_contents(env, call);
        if (call != &here) free(call);
        return NULL;
    }
    /* A policy that chooses when jobs run must be handed them all. */
    if (call->on_pool && operation->work_if_cached && !runtime_of(env)->loop.policy->run_jobs)
        call->job.worked = answer_from_cache(env, call);
    return runtime_job_run(env, &call->job, &call->type, callback);
}
