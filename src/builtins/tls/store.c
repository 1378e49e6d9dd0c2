/*
 * Stores of trusted certificates. Decoding one takes OpenSSL 3.0 half a millisecond and a system has over a hundred, so a
 * bundle is only indexed by subject, and a certificate is decoded when a chain first leads to it.
 */
#include "base/memory.h"
#include "builtins/crypto/key.h"
#include "builtins/tls/filter.h"

typedef struct bundled {
    struct bundled *next;
    X509_NAME *subject;
    uint8_t *der;
    long length;
    X509 *decoded;
} bundled;

static void free_store(void *store) {
    X509_STORE_free(store);
}

const js_native_type tls_store_type = {"certificate store", free_store};

/* NULL if it is malformed. */
static X509_NAME *subject_of(const uint8_t *der, long length) {
    /* It is inside two sequences, after an optional version and then the serial number, algorithm, issuer and validity. */
    enum { DEPTH = 2, EARLIER_FIELDS = 4, FAULT = 0x80 };
    const uint8_t *end = der + length;
    for (int step = 0; step < DEPTH + EARLIER_FIELDS;) {
        long size;
        int tag, class;
        if (ASN1_get_object(&der, &size, &tag, &class, end - der) & FAULT) return NULL;
        if (step >= DEPTH) der += size;
        if (class != V_ASN1_CONTEXT_SPECIFIC) step++;
    }
    return d2i_X509_NAME(NULL, &der, end - der);
}

/* The store keeps what is added here, and asks no more about that subject. */
static int find_bundled(X509_LOOKUP *lookup, X509_LOOKUP_TYPE type, const X509_NAME *subject, X509_OBJECT *found) {
    X509 *last = NULL;
    for (bundled *b = X509_LOOKUP_get_method_data(lookup); b && type == X509_LU_X509; b = b->next) {
        if (X509_NAME_cmp(b->subject, subject) != 0) continue;
        if (!b->decoded) b->decoded = d2i_X509_AUX(NULL, &(const uint8_t *){b->der}, b->length);
        if (b->decoded && X509_STORE_add_cert(X509_LOOKUP_get_store(lookup), b->decoded)) last = b->decoded;
    }
    if (!last || !X509_OBJECT_set1_X509(found, last)) return false;
    /* A lookup only lends its answer. */
    X509_free(last);
    return true;
}

static void free_bundled(X509_LOOKUP *lookup) {
    for (bundled *b = X509_LOOKUP_get_method_data(lookup), *next; b; b = next) {
        next = b->next;
        X509_NAME_free(b->subject);
        X509_free(b->decoded);
        OPENSSL_free(b->der);
        free(b);
    }
}

static X509_LOOKUP_METHOD *bundle_method;

static void define_bundle_method(void) {
    bundle_method = X509_LOOKUP_meth_new("bundle");
    CHECK(bundle_method);
    X509_LOOKUP_meth_set_get_by_subject(bundle_method, find_bundled);
    X509_LOOKUP_meth_set_free(bundle_method, free_bundled);
}

static X509_LOOKUP *bundle_of(X509_STORE *store) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, define_bundle_method);
    X509_LOOKUP *lookup = X509_STORE_add_lookup(store, bundle_method);
    CHECK(lookup);
    return lookup;
}

/* Trusts the certificates in some PEM, up to the first that cannot be read. */
static js_value trust_bundle(js_env *env, const js_arg *arg) {
    X509_LOOKUP *lookup = bundle_of(arg[0].native);
    BIO *input = crypto_reader(arg[1].bytes);
    uint8_t *der;
    long length;
    while (input && PEM_bytes_read_bio(&der, &length, NULL, PEM_STRING_X509_TRUSTED, input, crypto_give_passphrase, NULL)) {
        X509_NAME *subject = subject_of(der, length);
        if (!subject) {
            OPENSSL_free(der);
            break;
        }
        bundled *b = MEMORY_NEW(bundled);
        *b = (bundled){X509_LOOKUP_get_method_data(lookup), subject, der, length};
        X509_LOOKUP_set_method_data(lookup, b);
    }
    BIO_free(input);
    return crypto_done(env, true, NULL);
}

/* After its bundles it searches `folders`, if they are given, for files named by the hashes of their subjects. */
static js_value create_store(js_env *env, const js_arg *arg) {
    X509_STORE *store = X509_STORE_new();
    if (store && bundle_of(store) && (!arg[0].given || X509_STORE_load_path(store, arg[0].text)))
        return js_native(env, &tls_store_type, store);
    X509_STORE_free(store);
    return crypto_throw(env, "Failed to create a certificate store");
}

static js_value trust(js_env *env, const js_arg *arg) {
    return crypto_done(env, X509_STORE_add_cert(arg[0].native, arg[1].native), "Invalid certificate");
}

static js_value trust_partial_chains(js_env *env, const js_arg *arg) {
    return crypto_done(env, X509_STORE_set_flags(arg[0].native, X509_V_FLAG_PARTIAL_CHAIN), "Failed to set the flag");
}

static js_value add_revocations(js_env *env, const js_arg *arg) {
    BIO *input = crypto_reader(arg[1].bytes);
    size_t count = 0;
    for (X509_CRL *list; input && (list = PEM_read_bio_X509_CRL(input, NULL, crypto_give_passphrase, NULL));
         X509_CRL_free(list))
        count += X509_STORE_add_crl(arg[0].native, list);
    BIO_free(input);
    if (!count) return crypto_throw_coded(env, JS_ERROR, "ERR_CRYPTO_OPERATION_FAILED", "Failed to parse CRL");
    return crypto_done(env, X509_STORE_set_flags(arg[0].native, X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL),
                       "Failed to use the CRL");
}

/* Where the system keeps its certificates: [file, folder]. */
static js_value system_places(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_array(env, JS_VALUES(js_text(env, X509_get_default_cert_file()), js_text(env, X509_get_default_cert_dir())));
}

#define ARG_STORE ARG_NATIVE(&tls_store_type, "store")

static const js_binding bindings[] = {
    {"createStore", create_store, {ARG_TEXT("folders", OPTIONAL)}},
    {"trust", trust, {ARG_STORE, ARG_CERTIFICATE("certificate")}},
    {"trustPartialChains", trust_partial_chains, {ARG_STORE}},
    {"addRevocations", add_revocations, {ARG_STORE, ARG_DATA("options.crl")}},
    {"systemPlaces", system_places},
    {"trustBundle", trust_bundle, {ARG_STORE, ARG_DATA("pem")}, BINDING_BLOCKS},
    {0},
};

JS_MODULE(tls_store, bindings, NULL, {&library_crypto});
