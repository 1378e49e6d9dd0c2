#include "builtins/crypto/operation.h"

#include "base/memory.h"

/* What the collector is told that a key weighs. */
enum { KEY_WEIGHT = 2048 };

typedef struct {
    runtime_job base;
    crypto_work *work;
    bool succeeded;
    crypto_outcome outcome;
    js_arg arg[JS_MOST_PARAMETERS];
    js_ref natives[JS_MOST_PARAMETERS];
    size_t native_count, copied_length;
    uint8_t copied[];
} crypto_job;

static void free_key(void *key) {
    EVP_PKEY_free(key);
}

const js_native_type crypto_key_type = {"key", free_key};

js_value crypto_key_value(js_env *env, EVP_PKEY *key) {
    js_report_memory(env, KEY_WEIGHT);
    return js_native(env, &crypto_key_type, key);
}

static void free_secret(void *data, void *length) {
    explicit_bzero(data, (size_t)length);
    free(data);
}

js_value crypto_secret_buffer(js_env *env, bytes block) {
    return js_array_buffer_over(env, block, free_secret, (void *)block.length);
}

bool crypto_refuse(crypto_outcome *out, js_error_kind kind, const char *code, const char *message) {
    out->failure = (crypto_failure){kind, code, message};
    return false;
}

uint8_t *crypto_output(crypto_outcome *out, size_t length) {
    out->data = (bytes){length <= JS_LARGEST_BUFFER ? malloc(length ? length : 1) : NULL, length};
    if (!out->data.data) crypto_refuse(out, JS_RANGE_ERROR, "ERR_MEMORY_ALLOCATION_FAILED", "Failed to allocate memory");
    return out->data.data;
}

void crypto_job_work(runtime_job *base) {
    crypto_job *job = container_of(base, crypto_job, base);
    job->succeeded = job->work(job->arg, &job->outcome);
    if (!job->succeeded && !job->outcome.failure.code) job->outcome.failure = crypto_failure_take("The operation failed");
    else if (ERR_peek_error()) ERR_clear_error();
}

js_value crypto_job_result(js_env *env, runtime_job *base) {
    crypto_job *job = container_of(base, crypto_job, base);
    if (!job->succeeded) return crypto_failure_throw(env, &job->outcome.failure);
    crypto_outcome taken = job->outcome;
    job->outcome = (crypto_outcome){0};
    if (taken.key) return crypto_key_value(env, taken.key);
    return taken.data.data ? crypto_secret_buffer(env, taken.data) : js_boolean(env, taken.verdict);
}

void crypto_job_destroy(js_env *env, runtime_job *base) {
    crypto_job *job = container_of(base, crypto_job, base);
    EVP_PKEY_free(job->outcome.key);
    if (job->outcome.data.data) free_secret(job->outcome.data.data, (void *)job->outcome.data.length);
    for (size_t i = 0; i < job->native_count; i++) js_ref_drop(env, &job->natives[i]);
    explicit_bzero(job->copied, job->copied_length);
    free(job);
}

static bool borrows_bytes(js_env *env, const js_arg *arg) {
    js_type type = js_type_of(env, arg->value);
    return type == JS_STRING || (type == JS_OBJECT && js_bytes(env, arg->value, &(bytes){0}));
}

js_value crypto_job_run(js_env *env, const runtime_job_type *type, crypto_work *work, const js_arg *arg, size_t count,
                        bool brief) {
    const js_arg *callback = &arg[count];
    bool copies[JS_MOST_PARAMETERS] = {0};
    size_t room = 0;
    for (size_t i = 0; callback->given && i < count; i++)
        if ((copies[i] = borrows_bytes(env, &arg[i]))) room += arg[i].bytes.length + 1;

    crypto_job *job = malloc(sizeof *job + room);
    if (!job) return js_throw_out_of_memory(env);
    *job = (crypto_job){.base.base.brief = brief, .work = work, .copied_length = room};
    uint8_t *next = job->copied;
    for (size_t i = 0; i < count; i++) {
        job->arg[i] = arg[i];
        if (copies[i]) {
            /* The NUL is for ARG_TEXT. */
            job->arg[i].bytes.data = next;
            next = mempcpy(next, arg[i].bytes.data, arg[i].bytes.length);
            *next++ = 0;
        } else if (callback->given && js_type_of(env, arg[i].value) == JS_OBJECT) {
            js_ref_set(env, &job->natives[job->native_count++], arg[i].value);
        }
    }
    return runtime_job_run(env, &job->base, type, callback);
}
