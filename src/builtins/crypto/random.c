/*
 * Random bytes. Small amounts come from a reserve that the kernel fills, so a program that only makes tokens and UUIDs never
 * loads OpenSSL. Large amounts come from OpenSSL's generator, which is several times faster than the kernel's.
 */
#include <openssl/rand.h>

#include "builtins/crypto/operation.h"

enum { RESERVE_SIZE = 4096, SMALL_SIZE = 256, UUID_SIZE = 16, UUID_TIME_SIZE = 6 };

typedef struct {
    uint8_t data[RESERVE_SIZE];
    size_t left;
} reserve;

static runtime_state_type reserve_type = {sizeof(reserve)};

/* What is handed out is erased from the reserve. */
static bool draw(js_env *env, bytes out) {
    reserve *r = runtime_state(runtime_of(env), &reserve_type);
    if (UNLIKELY(r->left < out.length)) {
        int status = uv_random(NULL, NULL, r->data, RESERVE_SIZE, 0, NULL);
        if (status < 0) return js_throw_errno(env, status, "getrandom", NULL, NULL);
        r->left = RESERVE_SIZE;
    }
    r->left -= out.length;
    memcpy(out.data, r->data + r->left, out.length);
    memset(r->data + r->left, 0, out.length);
    return true;
}

static bool generate(bytes out) {
    return RAND_bytes_ex(NULL, out.data, out.length, 0) > 0;
}

static js_value fill(js_env *env, const js_arg *arg) {
    size_t offset = (size_t)arg[1].integer, end = offset + (size_t)arg[2].integer;
    if (end > arg[0].bytes.length) return js_throw_out_of_range(env, "size", "within the buffer", arg[2].value);
    bytes out = bytes_slice(arg[0].bytes, offset, end);
    if (out.length <= SMALL_SIZE) return draw(env, out) ? js_undefined(env) : NULL;
    const char *problem = library_load(&library_crypto);
    if (problem) return js_throw_error(env, JS_ERROR, "ERR_DLOPEN_FAILED", "%s", problem);
    return generate(out) ? js_undefined(env) : crypto_throw(env, "No random bytes are available");
}

/* Uniform below `range`: a draw from the uneven top of the 64 bits is made again. */
static js_value below(js_env *env, const js_arg *arg) {
    uint64_t range = (uint64_t)arg[0].integer, drawn;
    do {
        if (!draw(env, bytes_at(&drawn, sizeof drawn))) return NULL;
    } while (drawn - drawn % range > UINT64_MAX - range);
    return js_number(env, (double)(drawn % range));
}

/* Version 7 when given the time in milliseconds, else version 4. */
static js_value uuid(js_env *env, const js_arg *arg) {
    uint8_t id[UUID_SIZE], text[2 * UUID_SIZE + 4], *next = text;
    if (!draw(env, bytes_at(id, sizeof id))) return NULL;
    for (int i = 0; arg[0].given && i < UUID_TIME_SIZE; i++) id[i] = (uint8_t)(arg[0].integer >> 8 * (UUID_TIME_SIZE - 1 - i));
    id[6] = (id[6] & 0x0F) | (arg[0].given ? 0x70 : 0x40);
    id[8] = (id[8] & 0x3F) | 0x80;
    for (int i = 0; i < UUID_SIZE; i++) {
        if (i >= 4 && i <= 10 && i % 2 == 0) *next++ = '-';
        *next++ = "0123456789abcdef"[id[i] >> 4];
        *next++ = "0123456789abcdef"[id[i] & 15];
    }
    return js_string_latin1(env, bytes_at(text, sizeof text));
}

static const js_binding bindings[] = {
    {"fill", fill, {ARG_BYTES("buf"), ARG_SIZE("offset"), ARG_SIZE("size")}, BINDING_BLOCKS},
    {"below", below, {ARG_INTEGER(1, JS_LARGEST_INTEGER, "range")}},
    {"uuid", uuid, {ARG_SIZE("time", OPTIONAL)}},
    {0},
};

JS_MODULE(random, bindings);

static bool generate_output(const js_arg *arg, crypto_outcome *out) {
    return crypto_output(out, (size_t)arg[0].integer) && generate(out->data);
}

CRYPTO_OPERATION(random_bytes, "crypto.randomBytes", generate_output, 1)

static const js_binding pool_bindings[] = {
    {"bytes", random_bytes, {ARG_SIZE("size"), ARG_CALLBACK}},
    {0},
};

JS_MODULE(pooled_random, pool_bindings, NULL, {&library_crypto});
