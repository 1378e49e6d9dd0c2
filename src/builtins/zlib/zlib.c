/* Codecs for JS. Each run is one pool job or, without a callback, one call. */
#include <libdeflate.h>

#include "base/memory.h"
#include "builtins/zlib/codec.h"
#include "runtime/job.h"

enum {
    MOST_COPIED = 1 << 20,   /* longer input is pinned instead */
    TYPICAL_STATE = 1 << 17, /* what the collector is told that a codec weighs */
};

typedef struct {
    codec *codec;
    bool busy, closed;
} held_codec;

static void release(void *pointer) {
    held_codec *held = pointer;
    codec_close(held->codec);
    free(held);
}

static const js_native_type codec_type = {"zlib stream", release};

#define ARG_CODEC ARG_NATIVE(&codec_type, "handle")

static js_value open_codec(js_env *env, const js_arg *arg) {
    codec *c = codec_open((codec_kind)arg[0].integer);
    if (!c) return js_throw_error(env, JS_ERROR, "ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed");
    held_codec *held = MEMORY_NEW(held_codec);
    held->codec = c;
    if (arg[1].boolean) js_report_memory(env, TYPICAL_STATE);
    return js_native(env, &codec_type, held);
}

static js_value close_codec(js_env *env, const js_arg *arg) {
    held_codec *held = arg[0].native;
    if (!held) return js_undefined(env);
    js_native_detach(env, arg[0].value);
    if (held->busy) held->closed = true;
    else release(held);
    return js_undefined(env);
}

/* NULL after throwing. */
static codec *idle_codec(js_env *env, const js_arg *arg, const char *verb) {
    held_codec *held = arg->native;
    if (held->busy) js_throw_error(env, JS_ERROR, NULL, "Cannot %s zlib stream while a write is in progress", verb);
    return held->busy ? NULL : held->codec;
}

static js_value set(js_env *env, const js_arg *arg) {
    codec *c = idle_codec(env, arg, "configure");
    return c ? js_boolean(env, codec_set(c, (int)arg[1].integer, (int)arg[2].integer)) : NULL;
}

static js_value set_dictionary(js_env *env, const js_arg *arg) {
    codec *c = idle_codec(env, arg, "configure");
    return c ? js_boolean(env, codec_set_dictionary(c, arg[1].bytes)) : NULL;
}

static js_value pledge_size(js_env *env, const js_arg *arg) {
    codec *c = idle_codec(env, arg, "configure");
    return c ? js_boolean(env, codec_pledge_size(c, (uint64_t)arg[1].integer)) : NULL;
}

static js_value reset(js_env *env, const js_arg *arg) {
    codec *c = idle_codec(env, arg, "reset");
    if (c) codec_reset(c);
    return c ? js_undefined(env) : NULL;
}

typedef struct {
    runtime_job base;
    held_codec *held;
    js_ref handle;
    js_pin pin;
    buf copy, output;
    bytes input;
    size_t input_length, limit;
    int flush;
    codec_status status;
} run_job;

static void run_work(runtime_job *base) {
    run_job *job = container_of(base, run_job, base);
    job->status = codec_run(job->held->codec, &job->input, job->flush, &job->output, job->limit);
}

/* Gives [status, bytes read, output], and after a failure its errno, code and message too. */
static js_value run_result(js_env *env, runtime_job *base) {
    run_job *job = container_of(base, run_job, base);
    js_value items[6] = {js_number(env, job->status), js_number(env, (double)(job->input_length - job->input.length)),
                         job->output.length ? js_array_buffer(env, buf_take(&job->output)) : js_undefined(env)};
    if (job->status != CODEC_FAILED) return js_array(env, 3, items);
    codec_error error = codec_failure(job->held->codec);
    items[3] = js_number(env, error.number);
    items[4] = js_text(env, error.code);
    items[5] = js_text(env, error.message);
    return js_array(env, COUNT_OF(items), items);
}

static void run_destroy(js_env *env, runtime_job *base) {
    run_job *job = container_of(base, run_job, base);
    job->held->busy = false;
    if (job->held->closed) release(job->held);
    js_ref_drop(env, &job->handle);
    js_ref_drop(env, &job->pin.owner);
    buf_free(&job->copy);
    buf_free(&job->output);
    free(job);
}

/* Keeps the input as it is while a pool thread reads it. What cannot be pinned is copied. */
static bool keep_input(js_env *env, run_job *job, js_value input) {
    if (job->input.length > MOST_COPIED && js_type_of(env, input) != JS_STRING) {
        if (js_pin_set(env, &job->pin, input)) {
            job->input = job->pin.data;
            return true;
        }
        js_catch(env);
        js_bytes(env, input, &job->input);
    }
    if (!buf_try_reserve(&job->copy, job->input.length)) return js_throw_out_of_memory(env);
    buf_append(&job->copy, job->input);
    job->input = buf_bytes(&job->copy);
    return true;
}

static js_value run(js_env *env, const js_arg *arg) {
    static const runtime_job_type type = {"zlib", LANE_CPU, run_work, run_result, run_destroy};
    if (!idle_codec(env, arg, "run")) return NULL;
    run_job *job = memory_allocate(sizeof *job);
    *job =
        (run_job){.held = arg[0].native, .input = arg[1].bytes, .flush = (int)arg[2].integer, .limit = (size_t)arg[3].integer};
    job->held->busy = true;
    if (arg[4].given) {
        js_ref_set(env, &job->handle, arg[0].value);
        if (!keep_input(env, job, arg[1].value)) {
            run_destroy(env, &job->base);
            return NULL;
        }
    }
    job->input_length = job->input.length;
    return runtime_job_run(env, &job->base, &type, &arg[4]);
}

static js_value checksum(js_env *env, const js_arg *arg) {
    return js_number(env,
                     libdeflate_crc32((uint32_t)arg[1].integer, arg[0].bytes.length ? arg[0].text : "", arg[0].bytes.length));
}

static const js_binding bindings[] = {
    {"open", open_codec, {ARG_INTEGER(CODEC_DEFLATE, CODEC_ZSTD_DECOMPRESS, "mode"), ARG_BOOL}},
    {"close", close_codec, {ARG_NATIVE(&codec_type, "handle", OPTIONAL)}},
    {"set", set, {ARG_CODEC, ARG_INT32("parameter"), ARG_INT32("value")}},
    {"setDictionary", set_dictionary, {ARG_CODEC, ARG_BYTES("dictionary")}},
    {"pledgeSize", pledge_size, {ARG_CODEC, ARG_SIZE("pledgedSrcSize")}},
    {"reset", reset, {ARG_CODEC}},
    {"run",
     run,
     {ARG_CODEC, ARG_DATA("buffer"), ARG_INTEGER(0, 5, "flush"), ARG_SIZE("limit"), ARG_FUNCTION("callback", OPTIONAL)},
     BINDING_BLOCKS},
    {"crc32", checksum, {ARG_DATA("data"), ARG_UINT32("value")}},
    {0},
};

static const js_constant constants[] = {
    JS_CONSTANT(CODEC_OUTPUT_FULL), JS_CONSTANT(CODEC_ENDED),
    JS_CONSTANT(CODEC_FAILED),      JS_CONSTANT(CODEC_WINDOW_BITS),
    JS_CONSTANT(CODEC_LEVEL),       JS_CONSTANT(CODEC_MEMORY_LEVEL),
    JS_CONSTANT(CODEC_STRATEGY),    {0},
};

JS_MODULE(zlib, bindings, constants, {&library_deflate});
