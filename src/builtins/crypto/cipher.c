/* Symmetric ciphers, piece by piece or whole. */
#include "builtins/crypto/cipher.h"

#include "builtins/crypto/key.h"

/* Key wrapping adds up to two of its blocks, and padding up to one. */
enum { MOST_GROWTH = EVP_MAX_BLOCK_LENGTH, LONGEST_TAG = 16, CONTEXT_WEIGHT = 1024 };

/* The first arguments of `start` and `whole`. TAG_LENGTH is given for authenticated modes alone. */
enum { CIPHER, KEY, IV, ENCRYPTS, TAG_LENGTH };

typedef enum { STARTED, BAD_IV, BAD_TAG_LENGTH, BAD_KEY, NOT_STARTED } start_status;

static void free_cipher(void *cipher) {
    EVP_CIPHER_free(cipher);
}

static void free_context(void *context) {
    EVP_CIPHER_CTX_free(context);
}

const js_native_type crypto_cipher_type = {"cipher", free_cipher};
static const js_native_type context_type = {"cipher", free_context};

static bool control(EVP_CIPHER_CTX *context, int command, size_t length, void *data) {
    return length <= INT_MAX && EVP_CIPHER_CTX_ctrl(context, command, (int)length, data) > 0;
}

static start_status start_context(EVP_CIPHER_CTX *context, const js_arg *arg) {
    const EVP_CIPHER *cipher = arg[CIPHER].native;
    bytes key = arg[KEY].bytes, iv = arg[IV].bytes;
    if (!context || !EVP_CipherInit_ex2(context, cipher, NULL, NULL, arg[ENCRYPTS].boolean, NULL)) return NOT_STARTED;
    /* CCM starts out with another length than the one it declares. */
    if (iv.length != (size_t)EVP_CIPHER_get_iv_length(cipher) || EVP_CIPHER_get_mode(cipher) == EVP_CIPH_CCM_MODE) {
        bool may_vary = arg[TAG_LENGTH].given && iv.length && EVP_CIPHER_get_mode(cipher) != EVP_CIPH_STREAM_CIPHER;
        if (!may_vary || !control(context, EVP_CTRL_AEAD_SET_IVLEN, iv.length, NULL)) return BAD_IV;
    }
    /* GCM is told the length with the tag itself. */
    if (arg[TAG_LENGTH].given && EVP_CIPHER_get_mode(cipher) != EVP_CIPH_GCM_MODE &&
        !control(context, EVP_CTRL_AEAD_SET_TAG, (size_t)arg[TAG_LENGTH].integer, NULL))
        return BAD_TAG_LENGTH;
    if (key.length != (size_t)EVP_CIPHER_get_key_length(cipher) &&
        (!key.length || key.length > INT_MAX || EVP_CIPHER_CTX_set_key_length(context, (int)key.length) <= 0))
        return BAD_KEY;
    return EVP_CipherInit_ex2(context, NULL, key.data, iv.length ? iv.data : NULL, -1, NULL) ? STARTED : NOT_STARTED;
}

/* Adds to `out`, which has room for the data and MOST_GROWTH more. With no `out`, the data is only authenticated. */
static bool feed(EVP_CIPHER_CTX *context, bytes data, bytes *out) {
    int written = 0;
    const uint8_t *input = data.length ? data.data : (uint8_t *)"";
    if (data.length > INT_MAX - MOST_GROWTH) return false;
    if (!EVP_CipherUpdate(context, out ? out->data + out->length : NULL, &written, input, (int)data.length)) return false;
    if (out) out->length += (size_t)written;
    return true;
}

/* Adds the last block to `out`, and then the tag if `tag_length` is not 0. */
static bool conclude(EVP_CIPHER_CTX *context, bytes *out, size_t tag_length) {
    int written = 0;
    if (!EVP_CipherFinal_ex(context, out->data + out->length, &written)) return false;
    uint8_t *tag = out->data + out->length + written;
    out->length += (size_t)written + tag_length;
    return !tag_length || control(context, EVP_CTRL_AEAD_GET_TAG, tag_length, tag);
}

static const char *mode_name(const EVP_CIPHER *cipher) {
    switch (EVP_CIPHER_get_mode(cipher)) {
    case EVP_CIPH_ECB_MODE: return "ecb";
    case EVP_CIPH_CBC_MODE: return "cbc";
    case EVP_CIPH_CFB_MODE: return "cfb";
    case EVP_CIPH_OFB_MODE: return "ofb";
    case EVP_CIPH_CTR_MODE: return "ctr";
    case EVP_CIPH_GCM_MODE: return "gcm";
    case EVP_CIPH_CCM_MODE: return "ccm";
    case EVP_CIPH_XTS_MODE: return "xts";
    case EVP_CIPH_WRAP_MODE: return "wrap";
    case EVP_CIPH_OCB_MODE: return "ocb";
    default: return "stream";
    }
}

/* By name or by number: [handle, mode, name, nid, key length, block size, IV length], or undefined. */
static js_value find(js_env *env, const js_arg *arg) {
    const EVP_CIPHER *known = arg[0].given ? EVP_get_cipherbyname(arg[0].text) : EVP_get_cipherbynid((int)arg[1].integer);
    EVP_CIPHER *cipher = known ? EVP_CIPHER_fetch(NULL, EVP_CIPHER_get0_name(known), NULL) : NULL;
    ERR_clear_error();
    if (!cipher) return js_undefined(env);
    int nid = EVP_CIPHER_get_nid(known);
    return js_array(
        env, JS_VALUES(js_native(env, &crypto_cipher_type, cipher), js_text(env, mode_name(cipher)),
                       js_text(env, OBJ_nid2sn(nid)), js_number(env, nid), js_number(env, EVP_CIPHER_get_key_length(cipher)),
                       js_number(env, EVP_CIPHER_get_block_size(cipher)), js_number(env, EVP_CIPHER_get_iv_length(cipher))));
}

static void list_name(const EVP_CIPHER *cipher, const char *name, const char *target, void *names) {
    (void)cipher, (void)target;
    buf_printf(names, "%s ", name);
}

/* With spaces between them. Some belong to providers that are not loaded. */
static js_value names(js_env *env, const js_arg *arg) {
    (void)arg;
    buf list = {0};
    EVP_CIPHER_do_all_sorted(list_name, &list);
    js_value text = js_string(env, buf_bytes(&list));
    buf_free(&list);
    return text;
}

static js_value start(js_env *env, const js_arg *arg) {
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    start_status status = start_context(context, arg);
    if (status == STARTED) {
        js_report_memory(env, CONTEXT_WEIGHT);
        return js_native(env, &context_type, context);
    }
    EVP_CIPHER_CTX_free(context);
    switch (status) {
    case BAD_IV: return crypto_throw_coded(env, JS_TYPE_ERROR, "ERR_CRYPTO_INVALID_IV", "Invalid initialization vector");
    case BAD_KEY: return crypto_throw_coded(env, JS_RANGE_ERROR, "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
    case BAD_TAG_LENGTH:
        return crypto_throw_coded(
            env, JS_TYPE_ERROR, "ERR_CRYPTO_INVALID_AUTH_TAG",
            arena_printf(js_scratch(env), "Invalid authentication tag length: %u", (unsigned)arg[TAG_LENGTH].integer));
    default: return crypto_throw(env, "Failed to initialize cipher");
    }
}

/* A failure for which OpenSSL gives no reason has no code. */
static js_value throw_failure(js_env *env, const char *message) {
    return ERR_peek_error() ? crypto_throw(env, message) : js_throw_error(env, JS_ERROR, NULL, "%s", message);
}

/* Fills `output`, which has room for the data and MOST_GROWTH more or, in a stream mode, for the data. Gives the count. */
static js_value update(js_env *env, const js_arg *arg) {
    bytes out = {arg[2].bytes.data, 0};
    size_t growth =
        EVP_CIPHER_CTX_get_block_size(arg[0].native) == 1 && EVP_CIPHER_CTX_get_mode(arg[0].native) != EVP_CIPH_WRAP_MODE
            ? 0
            : MOST_GROWTH;
    if (arg[2].bytes.length >= arg[1].bytes.length + growth && feed(arg[0].native, arg[1].bytes, &out))
        return js_number(env, (double)out.length);
    return throw_failure(env, "Trying to add data in unsupported state");
}

/* Fills `output` with the last block and the tag, gives the count, and frees the context. */
static js_value finish(js_env *env, const js_arg *arg) {
    bytes out = {arg[1].bytes.data, 0};
    bool finished = arg[1].bytes.length >= MOST_GROWTH + LONGEST_TAG && conclude(arg[0].native, &out, (size_t)arg[2].integer);
    js_native_detach(env, arg[0].value);
    EVP_CIPHER_CTX_free(arg[0].native);
    return finished ? js_number(env, (double)out.length) : throw_failure(env, "Unsupported state");
}

static js_value verdict(js_env *env, bool accepted) {
    if (!accepted) ERR_clear_error();
    return js_boolean(env, accepted);
}

static js_value set_padding(js_env *env, const js_arg *arg) {
    return verdict(env, EVP_CIPHER_CTX_set_padding(arg[0].native, arg[1].boolean));
}

static js_value set_tag(js_env *env, const js_arg *arg) {
    return verdict(env, control(arg[0].native, EVP_CTRL_AEAD_SET_TAG, arg[1].bytes.length, arg[1].bytes.data));
}

/* CCM must be told the length of the message first. */
static js_value authenticate(js_env *env, const js_arg *arg) {
    return verdict(env, (!arg[2].given || EVP_CipherUpdate(arg[0].native, NULL, &(int){0}, NULL, (int)arg[2].integer)) &&
                            feed(arg[0].native, arg[1].bytes, NULL));
}

/* The tag follows the ciphertext. */
static bool run_whole(EVP_CIPHER_CTX *context, const js_arg *arg, crypto_outcome *out) {
    bytes associated = arg[TAG_LENGTH + 1].bytes, data = arg[TAG_LENGTH + 2].bytes;
    size_t tag_length = (size_t)arg[TAG_LENGTH].integer;
    if (start_context(context, arg) != STARTED || !crypto_output(out, data.length + MOST_GROWTH + tag_length)) return false;
    out->data.length = 0;
    if (tag_length && !arg[ENCRYPTS].boolean) {
        if (data.length < tag_length) return false;
        data.length -= tag_length;
        if (!control(context, EVP_CTRL_AEAD_SET_TAG, tag_length, data.data + data.length)) return false;
        tag_length = 0;
    }
    return (!associated.length || feed(context, associated, NULL)) && feed(context, data, &out->data) &&
           conclude(context, &out->data, tag_length);
}

static bool cipher_whole(const js_arg *arg, crypto_outcome *out) {
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    bool done = run_whole(context, arg, out);
    EVP_CIPHER_CTX_free(context);
    return done;
}

CRYPTO_OPERATION(whole, "crypto.cipher", cipher_whole, 7, (arg[5].bytes.length + arg[6].bytes.length) / 2)

#define ARG_CONTEXT ARG_NATIVE(&context_type, "cipher")
#define STARTING_ARGS \
    ARG_CIPHER("cipher"), ARG_DATA("key"), ARG_DATA("iv", OPTIONAL), ARG_BOOL, ARG_UINT32("authTagLength", OPTIONAL)

static const js_binding bindings[] = {
    {"find", find, {ARG_TEXT("cipher", OPTIONAL), ARG_INT32("nid", OPTIONAL)}},
    {"names", names},
    {"start", start, {STARTING_ARGS}},
    {"update", update, {ARG_CONTEXT, ARG_DATA("data"), ARG_BYTES("output")}, BINDING_BLOCKS},
    {"finish", finish, {ARG_CONTEXT, ARG_BYTES("output"), ARG_INTEGER(0, LONGEST_TAG, "authTagLength")}},
    {"setPadding", set_padding, {ARG_CONTEXT, ARG_BOOL}},
    {"setTag", set_tag, {ARG_CONTEXT, ARG_DATA("buffer")}},
    {"authenticate", authenticate, {ARG_CONTEXT, ARG_DATA("buffer"), ARG_INTEGER(0, INT32_MAX, "plaintextLength", OPTIONAL)}},
    {"whole", whole, {STARTING_ARGS, ARG_DATA("additionalData", OPTIONAL), ARG_DATA("data"), ARG_CALLBACK}},
    {0},
};

static const js_constant constants[] = {JS_CONSTANT(MOST_GROWTH), JS_CONSTANT(LONGEST_TAG), {0}};

JS_MODULE(cipher, bindings, constants, {&library_crypto});
