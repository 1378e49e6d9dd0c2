/* Making keys, domain parameters and primes. */
#include "base/memory.h"
#include "builtins/crypto/key.h"

/* `settings` are those of `openssl genpkey -pkeyopt`, each as "name:value" and a newline. */
static bool configure(EVP_PKEY_CTX *context, const char *settings) {
    char *copy = memory_copy_text(settings), *rest = copy;
    bool accepted = true;
    for (char *name; accepted && (name = strsep(&rest, ":")) && rest;)
        accepted = EVP_PKEY_CTX_ctrl_str(context, name, strsep(&rest, "\n")) > 0;
    free(copy);
    return accepted;
}

/* Frees `context`. */
static EVP_PKEY *run_generator(EVP_PKEY_CTX *context, int (*init)(EVP_PKEY_CTX *), const char *settings) {
    EVP_PKEY *key = NULL;
    if (context && init(context) > 0 && configure(context, settings)) EVP_PKEY_generate(context, &key);
    EVP_PKEY_CTX_free(context);
    return key;
}

static EVP_PKEY *key_in_domain(EVP_PKEY *domain) {
    return run_generator(EVP_PKEY_CTX_new(domain, NULL), EVP_PKEY_keygen_init, "");
}

static bool make_domain(const js_arg *arg, crypto_outcome *out) {
    return (out->key = run_generator(EVP_PKEY_CTX_new_from_name(NULL, arg[0].text, NULL), EVP_PKEY_paramgen_init, arg[1].text));
}

static bool make_key(const js_arg *arg, crypto_outcome *out) {
    if (arg[2].given) return (out->key = key_in_domain(arg[2].native));
    const char *type = arg[0].text;
    if (strcmp(type, "dsa") != 0 && strcmp(type, "dh") != 0)
        return (out->key = run_generator(EVP_PKEY_CTX_new_from_name(NULL, type, NULL), EVP_PKEY_keygen_init, arg[1].text));
    if (!make_domain(arg, out)) return false;
    EVP_PKEY *domain = out->key;
    out->key = key_in_domain(domain);
    EVP_PKEY_free(domain);
    return out->key;
}

static bool make_prime(const js_arg *arg, crypto_outcome *out) {
    BIGNUM *prime = BN_secure_new();
    BIGNUM *add = arg[2].given ? crypto_number(arg[2].bytes) : NULL, *rem = arg[3].given ? crypto_number(arg[3].bytes) : NULL;
    bool made = prime && !add == !arg[2].given && !rem == !arg[3].given &&
                BN_generate_prime_ex(prime, (int)arg[0].integer, arg[1].boolean, add, rem, NULL) &&
                crypto_output(out, (size_t)BN_num_bytes(prime)) && BN_bn2bin(prime, out->data.data);
    BN_clear_free(prime);
    BN_free(add);
    BN_free(rem);
    return made;
}

static bool test_prime(const js_arg *arg, crypto_outcome *out) {
    BIGNUM *candidate = crypto_number(arg[0].bytes);
    int verdict = candidate ? BN_check_prime(candidate, NULL, NULL) : -1;
    BN_clear_free(candidate);
    out->verdict = verdict > 0;
    return verdict >= 0;
}

CRYPTO_OPERATION(key, "crypto.generateKeyPair", make_key, 3, CRYPTO_COSTLY)
CRYPTO_OPERATION(domain, "crypto.createDiffieHellman", make_domain, 2, CRYPTO_COSTLY)
CRYPTO_OPERATION(prime, "crypto.generatePrime", make_prime, 4, CRYPTO_COSTLY)
CRYPTO_OPERATION(is_prime, "crypto.checkPrime", test_prime, 1, CRYPTO_COSTLY)

static const js_binding bindings[] = {
    {"keyPair", key, {ARG_TEXT("type"), ARG_TEXT("settings"), ARG_KEY("domain", OPTIONAL), ARG_CALLBACK}, BINDING_BLOCKS},
    {"domain", domain, {ARG_TEXT("type"), ARG_TEXT("settings"), ARG_CALLBACK}, BINDING_BLOCKS},
    {"prime",
     prime,
     {ARG_INTEGER(1, INT32_MAX, "size"), ARG_BOOL, ARG_BYTES("add", OPTIONAL), ARG_BYTES("rem", OPTIONAL), ARG_CALLBACK},
     BINDING_BLOCKS},
    {"isPrime", is_prime, {ARG_BYTES("candidate"), ARG_CALLBACK}, BINDING_BLOCKS},
    {0},
};

JS_MODULE(keygen, bindings, NULL, {&library_crypto});
