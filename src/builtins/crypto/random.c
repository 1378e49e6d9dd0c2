/*
 * Random bytes. Small amounts come from a reserve. The kernel gives its first megabyte, so a program that makes a few tokens or
 * UUIDs never loads OpenSSL, whose generator is several times faster and gives all the rest.
 */
#include <openssl/rand.h>

#include "builtins/crypto/operation.h"

enum { RESERVE_SIZE = 4096, SMALL_SIZE = 256, KERNEL_REFILLS = 256 };
enum { UUID_SIZE = 16, UUID_TIME_SIZE = 6, UUID_LENGTH = 36, MOST_UUIDS = SMALL_SIZE / UUID_SIZE };

typedef struct {
    uint8_t data[RESERVE_SIZE];
    size_t left, refills;
} reserve;

static runtime_state_type reserve_type = {sizeof(reserve)};

static bool generate(bytes out) {
    return RAND_bytes_ex(NULL, out.data, out.length, 0) > 0;
}

static bool fill_from_openssl(js_env *env, bytes out) {
    const char *problem = library_load(&library_crypto);
    if (problem) return js_throw_error(env, JS_ERROR, "ERR_DLOPEN_FAILED", "%s", problem);
    return generate(out) || crypto_throw(env, "No random bytes are available");
}

static bool fill_from_kernel(js_env *env, bytes out) {
    int status = uv_random(NULL, NULL, out.data, out.length, 0, NULL);
    return status == 0 || js_throw_errno(env, status, "getrandom", NULL, NULL);
}

/* What is handed out is erased from the reserve. */
static bool draw(js_env *env, bytes out) {
    reserve *r = runtime_state(runtime_of(env), &reserve_type);
    if (UNLIKELY(r->left < out.length)) {
        if (!(r->refills++ < KERNEL_REFILLS ? fill_from_kernel : fill_from_openssl)(env, bytes_at(r->data, RESERVE_SIZE)))
            return false;
        r->left = RESERVE_SIZE;
    }
    r->left -= out.length;
    memcpy(out.data, r->data + r->left, out.length);
    memset(r->data + r->left, 0, out.length);
    return true;
}

static js_value fill(js_env *env, const js_arg *arg) {
    size_t offset = (size_t)arg[1].integer, end = offset + (size_t)arg[2].integer;
    if (end > arg[0].bytes.length) return js_throw_out_of_range(env, "size", "within the buffer", arg[2].value);
    bytes out = bytes_slice(arg[0].bytes, offset, end);
    return (out.length <= SMALL_SIZE ? draw : fill_from_openssl)(env, out) ? js_undefined(env) : NULL;
}

/* Uniform below `range`: a draw from the uneven top of the 64 bits is made again. */
static js_value below(js_env *env, const js_arg *arg) {
    uint64_t range = (uint64_t)arg[0].integer, drawn = 0;
    do {
        if (!draw(env, bytes_at(&drawn, sizeof drawn))) return NULL;
    } while (drawn - drawn % range > UINT64_MAX - range);
    return js_number(env, (double)(drawn % range));
}

/* Version 7 when given the time in milliseconds, else version 4. */
static void format_uuid(uint8_t *id, const js_arg *time, uint8_t *text) {
    for (int i = 0; time->given && i < UUID_TIME_SIZE; i++) id[i] = (uint8_t)(time->integer >> 8 * (UUID_TIME_SIZE - 1 - i));
    id[6] = (id[6] & 0x0F) | (time->given ? 0x70 : 0x40);
    id[8] = (id[8] & 0x3F) | 0x80;
    static const uint8_t places[UUID_SIZE] = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};
    memset(text, '-', UUID_LENGTH);
    for (int i = 0; i < UUID_SIZE; i++) {
        text[places[i]] = "0123456789abcdef"[id[i] >> 4];
        text[places[i] + 1] = "0123456789abcdef"[id[i] & 15];
    }
}

/* One after another in a string: making that costs more than filling it. */
static js_value uuids(js_env *env, const js_arg *arg) {
    size_t count = (size_t)arg[0].integer;
    uint8_t ids[MOST_UUIDS][UUID_SIZE], text[MOST_UUIDS][UUID_LENGTH];
    if (!draw(env, bytes_at(ids, count * UUID_SIZE))) return NULL;
    for (size_t i = 0; i < count; i++) format_uuid(ids[i], &arg[1], text[i]);
    return js_string_latin1(env, bytes_at(text, count * UUID_LENGTH));
}

static const js_binding bindings[] = {
    {"fill", fill, {ARG_BYTES("buf"), ARG_SIZE("offset"), ARG_SIZE("size")}, BINDING_BLOCKS},
    {"below", below, {ARG_INTEGER(1, JS_LARGEST_INTEGER, "range")}},
    {"uuids", uuids, {ARG_INTEGER(1, MOST_UUIDS, "count"), ARG_SIZE("time", OPTIONAL)}},
    {0},
};

JS_MODULE(random, bindings);

static bool generate_output(const js_arg *arg, crypto_outcome *out) {
    return crypto_output(out, (size_t)arg[0].integer) && generate(out->data);
}

CRYPTO_OPERATION(random_bytes, "crypto.randomBytes", generate_output, 1, arg[0].integer)

static const js_binding pool_bindings[] = {
    {"bytes", random_bytes, {ARG_SIZE("size"), ARG_CALLBACK}},
    {0},
};

JS_MODULE(pooled_random, pool_bindings, NULL, {&library_crypto});
