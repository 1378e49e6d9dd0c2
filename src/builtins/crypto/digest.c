/*
 * Hashes and HMAC. Most are started, fed and finished before the next one starts, so each thread keeps one resident context for
 * the newest. Only one that is still unfinished when another starts moves into a native object.
 */
#include "builtins/crypto/digest.h"

#include <openssl/core_names.h>

#include "base/memory.h"
#include "builtins/buffer/text.h"
#include "builtins/crypto/operation.h"

typedef struct {
    EVP_MD_CTX *hash;
    EVP_MAC_CTX *mac;
    const EVP_MD *mac_digest; /* what `mac` is set to: setting it again would look the name up */
    bool keyed, started;
} digester;

static void digester_clear(digester *d) {
    EVP_MD_CTX_free(d->hash);
    EVP_MAC_CTX_free(d->mac);
}

static bool digester_initialize(digester *d, const EVP_MD *digest, const js_arg *key) {
    d->keyed = key->given;
    if (!d->keyed) return (d->hash || (d->hash = EVP_MD_CTX_new())) && EVP_DigestInit_ex2(d->hash, digest, NULL);
    if (!d->mac) {
        EVP_MAC *hmac = EVP_MAC_fetch(NULL, "HMAC", NULL);
        d->mac = hmac ? EVP_MAC_CTX_new(hmac) : NULL;
        EVP_MAC_free(hmac);
        if (!d->mac) return false;
    }
    if (d->mac_digest != digest) {
        char *name = (char *)EVP_MD_get0_name(digest);
        OSSL_PARAM params[] = {OSSL_PARAM_utf8_string(OSSL_MAC_PARAM_DIGEST, name, strlen(name)), OSSL_PARAM_END};
        d->mac_digest = EVP_MAC_CTX_set_params(d->mac, params) ? digest : NULL;
    }
    /* A NULL key would mean the previous one. */
    bytes secret = key->bytes.length ? key->bytes : BYTES("");
    return d->mac_digest && EVP_MAC_init(d->mac, secret.data, secret.length, NULL);
}

/* With a `key`, it is an HMAC. */
static bool digester_start(digester *d, const EVP_MD *digest, const js_arg *key) {
    return d->started = digester_initialize(d, digest, key);
}

static bool digester_update(digester *d, bytes data) {
    if (!d->started) return false;
    return d->keyed ? EVP_MAC_update(d->mac, data.data, data.length) : EVP_DigestUpdate(d->hash, data.data, data.length);
}

static bool is_extendable(const EVP_MD *digest) {
    return EVP_MD_get_flags(digest) & EVP_MD_FLAG_XOF;
}

/* Fills `out`, whose length is the digest's unless that is extendable. */
static bool digester_finish(digester *d, bytes out) {
    if (!d->started) return false;
    if (d->keyed) return EVP_MAC_final(d->mac, out.data, &(size_t){0}, out.length);
    const EVP_MD *digest = EVP_MD_CTX_get0_md(d->hash);
    if (is_extendable(digest)) return !out.length || EVP_DigestFinalXOF(d->hash, out.data, out.length);
    return out.length >= (size_t)EVP_MD_get_size(digest) && EVP_DigestFinal_ex(d->hash, out.data, NULL);
}

static void free_digest(void *digest) {
    EVP_MD_free(digest);
}

static void free_digester(void *d) {
    digester_clear(d);
    free(d);
}

static void destroy_resident(runtime *rt, void *d) {
    (void)rt;
    digester_clear(d);
}

const js_native_type crypto_digest_type = {"digest", free_digest};
static const js_native_type digester_type = {"hash", free_digester};
static runtime_state_type resident_type = {sizeof(digester), NULL, destroy_resident};

static digester *resident(js_env *env) {
    return runtime_state(runtime_of(env), &resident_type);
}

static digester *chosen(js_env *env, const js_arg *context) {
    return context->given ? context->native : resident(env);
}

static js_value digester_value(js_env *env, digester d) {
    digester *moved = MEMORY_NEW(digester);
    *moved = d;
    return js_native(env, &digester_type, moved);
}

/* Undefined for an unknown name. Slots: the length in bytes, whether it is extendable, and the block size. */
static js_value find(js_env *env, const js_arg *arg) {
    EVP_MD *digest = EVP_MD_fetch(NULL, arg[0].text, NULL);
    const EVP_MD *aliased = digest ? NULL : EVP_get_digestbyname(arg[0].text);
    if (aliased) digest = EVP_MD_fetch(NULL, EVP_MD_get0_name(aliased), NULL);
    ERR_clear_error();
    if (!digest || EVP_MD_get_size(digest) <= 0 || strlen(arg[0].text) != arg[0].bytes.length) {
        EVP_MD_free(digest);
        return js_undefined(env);
    }
    double *slots = js_slots(env);
    slots[0] = EVP_MD_get_size(digest);
    slots[1] = is_extendable(digest);
    slots[2] = EVP_MD_get_block_size(digest);
    return js_native(env, &crypto_digest_type, digest);
}

static void list_name(const EVP_MD *digest, const char *name, const char *target, void *names) {
    (void)digest, (void)target;
    buf_printf(names, "%s ", name);
}

/* With spaces between them. Some belong to providers that are not loaded. */
static js_value names(js_env *env, const js_arg *arg) {
    (void)arg;
    buf list = {0};
    EVP_MD_do_all_sorted(list_name, &list);
    js_value text = js_string(env, buf_bytes(&list));
    buf_free(&list);
    return text;
}

static js_value start(js_env *env, const js_arg *arg) {
    return digester_start(resident(env), arg[0].native, &arg[1]) ? js_undefined(env) : crypto_throw(env, "Invalid digest");
}

static js_value evict(js_env *env, const js_arg *arg) {
    (void)arg;
    digester moved = *resident(env);
    *resident(env) = (digester){0};
    return digester_value(env, moved);
}

static js_value update(js_env *env, const js_arg *arg) {
    return digester_update(chosen(env, &arg[1]), arg[0].bytes) ? js_undefined(env) : crypto_throw(env, "Hash update failed");
}

/* Of a hash, not of an HMAC. */
static js_value copy(js_env *env, const js_arg *arg) {
    const digester *source = chosen(env, &arg[0]);
    digester twin = {EVP_MD_CTX_new(), .started = source->started && !source->keyed};
    if (twin.started && twin.hash && EVP_MD_CTX_copy_ex(twin.hash, source->hash)) return digester_value(env, twin);
    digester_clear(&twin);
    return crypto_throw(env, "Digest copy error");
}

/* Fills `output`. Given an encoding, it also returns that as a string. */
static js_value finish_into(js_env *env, digester *d, bytes output, const js_arg *encoding) {
    if (!digester_finish(d, output)) return crypto_throw(env, "Digest failed");
    return encoding->integer < 0 ? js_undefined(env) : buffer_to_string(env, output, encoding->integer);
}

static js_value finish(js_env *env, const js_arg *arg) {
    js_value value = finish_into(env, chosen(env, &arg[2]), arg[0].bytes, &arg[1]);
    if (arg[2].given) {
        js_native_detach(env, arg[2].value);
        free_digester(arg[2].native);
    }
    return value;
}

/* A whole hash, in the resident context. */
static js_value once(js_env *env, const js_arg *arg) {
    digester *d = resident(env);
    if (digester_start(d, arg[3].native, &(js_arg){0}) && digester_update(d, arg[2].bytes))
        return finish_into(env, d, arg[0].bytes, &arg[1]);
    return crypto_throw(env, "Digest failed");
}

static bool digest_whole(const js_arg *arg, crypto_outcome *out) {
    digester d = {0};
    bool done = crypto_output(out, (size_t)arg[3].integer) && digester_start(&d, arg[0].native, &arg[1]) &&
                digester_update(&d, arg[2].bytes) && digester_finish(&d, out->data);
    digester_clear(&d);
    return done;
}

CRYPTO_OPERATION(whole, "crypto.digest", digest_whole, 4, arg[1].bytes.length + arg[2].bytes.length + (size_t)arg[3].integer)

static js_value equal(js_env *env, const js_arg *arg) {
    bytes a = arg[0].bytes, b = arg[1].bytes;
    return js_boolean(env, a.length == b.length && CRYPTO_memcmp(a.data, b.data, a.length) == 0);
}

#define ARG_CONTEXT ARG_NATIVE(&digester_type, "hash", OPTIONAL)
#define OUTPUT_ARGS ARG_BYTES("output"), ARG_INTEGER(-1, ENCODING_HEX, "encoding")

static const js_binding bindings[] = {
    {"find", find, {ARG_TEXT("algorithm")}},
    {"names", names},
    {"start", start, {ARG_DIGEST("algorithm"), ARG_DATA("key", OPTIONAL)}},
    {"evict", evict},
    {"update", update, {ARG_DATA("data"), ARG_CONTEXT}, BINDING_BLOCKS},
    {"copy", copy, {ARG_CONTEXT}},
    {"finish", finish, {OUTPUT_ARGS, ARG_CONTEXT}},
    {"once", once, {OUTPUT_ARGS, ARG_DATA("data"), ARG_DIGEST("algorithm")}, BINDING_BLOCKS},
    {"whole", whole, {ARG_DIGEST("algorithm"), ARG_DATA("key", OPTIONAL), ARG_DATA("data"), ARG_SIZE("length"), ARG_CALLBACK}},
    {"equal", equal, {ARG_BYTES("buf1"), ARG_BYTES("buf2")}},
    {0},
};

JS_MODULE(digest, bindings, NULL, {&library_crypto});
