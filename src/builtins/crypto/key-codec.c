/* Asymmetric keys to and from PEM and DER. */
#include <openssl/decoder.h>

#include "builtins/crypto/cipher.h"
#include "builtins/crypto/key.h"

typedef enum { PEM_PRIVATE, DER_PRIVATE, DER_SPKI, DER_PKCS1_PUBLIC, DECODER_COUNT } decoder_kind;

/* Setting a decoder up takes ten times as long as running it, so each thread keeps its own. */
typedef struct {
    OSSL_DECODER_CTX *contexts[DECODER_COUNT];
    EVP_PKEY *decoded;
    const bytes *passphrase;
    bool asked_for_passphrase;
} decoders;

static void destroy_decoders(runtime *rt, void *state) {
    (void)rt;
    for (size_t i = 0; i < DECODER_COUNT; i++) OSSL_DECODER_CTX_free(((decoders *)state)->contexts[i]);
}

static runtime_state_type decoders_type = {sizeof(decoders), NULL, destroy_decoders};

int crypto_give_passphrase(char *out, int room, int writing, void *passphrase) {
    (void)writing;
    const bytes *given = passphrase;
    if (!given || given->length > (size_t)room) return -1;
    if (given->length) memcpy(out, given->data, given->length);
    return (int)given->length;
}

static int on_passphrase(char *out, int room, int writing, void *state) {
    decoders *d = state;
    d->asked_for_passphrase = true;
    return crypto_give_passphrase(out, room, writing, (void *)d->passphrase);
}

static EVP_PKEY *run_decoder(decoders *d, decoder_kind kind, BIO *input) {
    static const struct {
        const char *format, *structure, *type;
        int selection;
    } shapes[] = {
        [PEM_PRIVATE] = {"PEM", NULL, NULL, EVP_PKEY_KEYPAIR},
        [DER_PRIVATE] = {"DER", NULL, NULL, EVP_PKEY_KEYPAIR},
        [DER_SPKI] = {"DER", "SubjectPublicKeyInfo", NULL, EVP_PKEY_PUBLIC_KEY},
        [DER_PKCS1_PUBLIC] = {"DER", "type-specific", "RSA", EVP_PKEY_PUBLIC_KEY},
    };
    if (!d->contexts[kind]) {
        d->contexts[kind] = OSSL_DECODER_CTX_new_for_pkey(&d->decoded, shapes[kind].format, shapes[kind].structure,
                                                          shapes[kind].type, shapes[kind].selection, NULL, NULL);
        if (d->contexts[kind]) OSSL_DECODER_CTX_set_pem_password_cb(d->contexts[kind], on_passphrase, d);
    }
    d->decoded = NULL;
    if (input && d->contexts[kind]) OSSL_DECODER_from_bio(d->contexts[kind], input);
    BIO_free(input);
    return d->decoded;
}

/* From the first "-----BEGIN" line whose label ends with `ending`. Empty if there is none. */
static bytes find_block(bytes pem, bytes ending) {
    const bytes opening = BYTES("-----BEGIN ");
    for (uint8_t *at; pem.length && (at = memmem(pem.data, pem.length, opening.data, opening.length));) {
        bytes block = bytes_slice(pem, (size_t)(at - pem.data), pem.length);
        pem = bytes_slice(block, opening.length, block.length);
        uint8_t *close = memmem(pem.data, pem.length, "-----", 5);
        if (close && bytes_ends_with(bytes_slice(block, 0, (size_t)(close - block.data)), ending)) return block;
    }
    return (bytes){0};
}

static EVP_PKEY *decode_private_pem(decoders *d, bytes pem) {
    bytes block = find_block(pem, BYTES(" PRIVATE KEY"));
    if (block.length) return run_decoder(d, PEM_PRIVATE, crypto_reader(block));
    /* Libraries try every HMAC secret as a key first, so this answer must be cheap. */
    ERR_raise(ERR_LIB_OSSL_DECODER, ERR_R_UNSUPPORTED);
    return NULL;
}

static EVP_PKEY *key_of_certificate(bytes der) {
    X509 *certificate = d2i_X509(NULL, &(const uint8_t *){der.data}, (long)der.length);
    EVP_PKEY *key = certificate ? X509_get_pubkey(certificate) : NULL;
    X509_free(certificate);
    return key;
}

static EVP_PKEY *decode_public_pem(decoders *d, bytes pem) {
    bytes block = find_block(pem, BYTES(" PUBLIC KEY"));
    bool is_certificate = !block.length;
    if (is_certificate) block = find_block(pem, BYTES(" CERTIFICATE"));
    if (!block.length) return decode_private_pem(d, pem);

    BIO *input = crypto_reader(block);
    char *label = NULL, *headers = NULL;
    uint8_t *der = NULL;
    long length = 0;
    EVP_PKEY *key = NULL;
    if (input && PEM_read_bio(input, &label, &headers, &der, &length)) {
        decoder_kind kind = strcmp(label, PEM_STRING_RSA_PUBLIC) == 0 ? DER_PKCS1_PUBLIC : DER_SPKI;
        bytes body = bytes_at(der, (size_t)length);
        key = is_certificate ? key_of_certificate(body) : run_decoder(d, kind, crypto_reader(body));
    }
    OPENSSL_free(label);
    OPENSSL_free(headers);
    OPENSSL_free(der);
    BIO_free(input);
    return key;
}

/* `structure` is left out for PEM. Where a public key is wanted, a private key or a certificate in PEM will do. */
static js_value decode(js_env *env, const js_arg *arg) {
    decoders *d = runtime_state(runtime_of(env), &decoders_type);
    bytes data = arg[0].bytes;
    const char *structure = arg[1].text;
    bool wants_private = arg[2].boolean;
    d->passphrase = arg[3].given ? &arg[3].bytes : NULL;
    d->asked_for_passphrase = false;

    EVP_PKEY *key = NULL;
    if (!structure) {
        key = wants_private ? decode_private_pem(d, data) : decode_public_pem(d, data);
    } else if (strcmp(structure, "spki") == 0) {
        key = run_decoder(d, DER_SPKI, crypto_reader(data));
    } else {
        if (!wants_private && strcmp(structure, "pkcs1") == 0) key = run_decoder(d, DER_PKCS1_PUBLIC, crypto_reader(data));
        if (!key) key = run_decoder(d, DER_PRIVATE, crypto_reader(data));
    }
    if (key) {
        ERR_clear_error();
        return crypto_key_value(env, key);
    }
    if (structure && d->asked_for_passphrase && !d->passphrase)
        return crypto_throw_coded(env, JS_TYPE_ERROR, "ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key");
    return crypto_throw(env, "Failed to read the key");
}

static bool write_pkcs1_public(BIO *out, const EVP_PKEY *key, bool as_pem) {
    uint8_t *der = NULL;
    int length = i2d_PublicKey(key, &der);
    bool written =
        length > 0 && (as_pem ? PEM_write_bio(out, PEM_STRING_RSA_PUBLIC, "", der, length) : BIO_write(out, der, length)) > 0;
    OPENSSL_free(der);
    return written;
}

static bool write_public(BIO *out, const EVP_PKEY *key, const char *structure, bool as_pem) {
    if (strcmp(structure, "spki") != 0) return write_pkcs1_public(out, key, as_pem);
    return as_pem ? PEM_write_bio_PUBKEY(out, key) : i2d_PUBKEY_bio(out, key);
}

static bool write_private(BIO *out, const EVP_PKEY *key, const char *structure, bool as_pem, const EVP_CIPHER *cipher,
                          bytes passphrase) {
    /* Given NULL, OpenSSL would ask the terminal. */
    const char *text = passphrase.length ? (char *)passphrase.data : "";
    int length = (int)passphrase.length;
    if (passphrase.length > INT_MAX) return false;
    if (strcmp(structure, "pkcs8") == 0)
        return (as_pem ? PEM_write_bio_PKCS8PrivateKey : i2d_PKCS8PrivateKey_bio)(out, key, cipher, text, length, NULL, NULL);
    if (!as_pem) return i2d_PrivateKey_bio(out, key);
    return PEM_write_bio_PrivateKey_traditional(out, key, cipher, (const uint8_t *)text, length, NULL, NULL);
}

static js_value encode(js_env *env, const js_arg *arg) {
    bool as_pem = arg[2].boolean;
    BIO *out = BIO_new(BIO_s_secmem());
    bool written = out && (arg[3].boolean ? write_private(out, arg[0].native, arg[1].text, as_pem, arg[4].native, arg[5].bytes)
                                          : write_public(out, arg[0].native, arg[1].text, as_pem));
    js_value value = !written ? crypto_throw(env, "Failed to encode the key")
                     : as_pem ? js_string(env, crypto_written(out))
                              : crypto_secret_copy(env, crypto_written(out));
    BIO_free(out);
    ERR_clear_error();
    return value;
}

static const js_binding bindings[] = {
    {"decode",
     decode,
     {ARG_DATA("key"), ARG_TEXT("type", OPTIONAL), ARG_BOOL, ARG_DATA("passphrase", OPTIONAL)},
     BINDING_BLOCKS},
    {"encode",
     encode,
     {ARG_KEY("key"), ARG_TEXT("type"), ARG_BOOL, ARG_BOOL, ARG_CIPHER("cipher", OPTIONAL), ARG_DATA("passphrase", OPTIONAL)},
     BINDING_BLOCKS},
    {0},
};

JS_MODULE(key_codec, bindings, NULL, {&library_crypto});
