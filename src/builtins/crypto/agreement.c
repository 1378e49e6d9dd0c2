/* Key agreement, and the curves and groups it works in. */
#include <openssl/dh.h>
#include <openssl/ec.h>

#include "builtins/crypto/key.h"

enum { MOST_CURVES = 128, LONGEST_POINT = 256 };

static bool derive_secret(const js_arg *arg, crypto_outcome *out) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(arg[0].native, NULL);
    size_t length;
    bool derived = context && EVP_PKEY_derive_init(context) > 0 &&
                   (EVP_PKEY_get_base_id(arg[0].native) != EVP_PKEY_DH || EVP_PKEY_CTX_set_dh_pad(context, 1) > 0) &&
                   EVP_PKEY_derive_set_peer(context, arg[1].native) > 0 && EVP_PKEY_derive(context, NULL, &length) > 0 &&
                   crypto_output(out, length) && EVP_PKEY_derive(context, out->data.data, &out->data.length) > 0;
    EVP_PKEY_CTX_free(context);
    return derived;
}

CRYPTO_OPERATION(agree, "crypto.diffieHellman", derive_secret, 2, CRYPTO_COSTLY)

/* Takes NIST names too. NID_undef for an unknown one. */
static int curve_named(const char *name) {
    int nid = EC_curve_nist2nid(name);
    return nid == NID_undef ? OBJ_sn2nid(name) : nid;
}

/* OpenSSL's own name for the curve, or undefined. */
static js_value curve_name(js_env *env, const js_arg *arg) {
    int nid = curve_named(arg[0].text);
    return nid != NID_undef && OSSL_EC_curve_nid2name(nid) ? js_text(env, OBJ_nid2sn(nid)) : js_undefined(env);
}

static js_value curves(js_env *env, const js_arg *arg) {
    (void)arg;
    EC_builtin_curve all[MOST_CURVES];
    js_value names[MOST_CURVES];
    size_t count = EC_get_builtin_curves(all, MOST_CURVES);
    CHECK(count <= MOST_CURVES);
    for (size_t i = 0; i < count; i++) names[i] = js_text(env, OBJ_nid2sn(all[i].nid));
    return js_array(env, count, names);
}

static bool multiply_generator(const EC_GROUP *group, EC_POINT *point, bytes private_key) {
    BIGNUM *scalar = crypto_number(private_key);
    bool done = scalar && !BN_is_zero(scalar) && BN_cmp(scalar, EC_GROUP_get0_order(group)) < 0 &&
                EC_POINT_mul(group, point, scalar, NULL, NULL, NULL);
    BN_clear_free(scalar);
    return done;
}

/* A point, or the point of a private key, in one of the POINT_CONVERSION forms. Undefined if it does not suit the curve. */
static js_value point(js_env *env, const js_arg *arg) {
    EC_GROUP *group = EC_GROUP_new_by_curve_name(curve_named(arg[0].text));
    EC_POINT *p = group ? EC_POINT_new(group) : NULL;
    bytes input = arg[1].bytes;
    uint8_t octets[LONGEST_POINT];
    size_t length = 0;
    if (p &&
        (arg[2].boolean ? multiply_generator(group, p, input) : EC_POINT_oct2point(group, p, input.data, input.length, NULL)))
        length = EC_POINT_point2oct(group, p, (point_conversion_form_t)arg[3].integer, octets, sizeof octets, NULL);
    EC_POINT_free(p);
    EC_GROUP_free(group);
    ERR_clear_error();
    return length ? js_array_buffer_copy(env, bytes_at(octets, length)) : js_undefined(env);
}

static js_value group_prime(js_env *env, const js_arg *arg) {
    static const struct {
        const char *name;
        BIGNUM *(*prime)(BIGNUM *);
    } groups[] = {
        {"modp1", BN_get_rfc2409_prime_768},   {"modp2", BN_get_rfc2409_prime_1024},  {"modp5", BN_get_rfc3526_prime_1536},
        {"modp14", BN_get_rfc3526_prime_2048}, {"modp15", BN_get_rfc3526_prime_3072}, {"modp16", BN_get_rfc3526_prime_4096},
        {"modp17", BN_get_rfc3526_prime_6144}, {"modp18", BN_get_rfc3526_prime_8192},
    };
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (!bytes_equal_ignoring_case(arg[0].bytes, bytes_of_text(groups[i].name))) continue;
        BIGNUM *prime = groups[i].prime(NULL);
        js_value value = prime ? crypto_number_value(env, prime, 0) : js_throw_out_of_memory(env);
        BN_free(prime);
        return value;
    }
    return js_throw_error(env, JS_ERROR, "ERR_CRYPTO_UNKNOWN_DH_GROUP", "Unknown DH group");
}

static int flag_of_fault(unsigned long error) {
    switch (ERR_GET_REASON(error)) {
    case DH_R_CHECK_P_NOT_SAFE_PRIME: return DH_CHECK_P_NOT_SAFE_PRIME;
    case DH_R_UNABLE_TO_CHECK_GENERATOR: return DH_UNABLE_TO_CHECK_GENERATOR;
    case DH_R_NOT_SUITABLE_GENERATOR: return DH_NOT_SUITABLE_GENERATOR;
    case DH_R_MODULUS_TOO_SMALL: return DH_MODULUS_TOO_SMALL;
    case DH_R_MODULUS_TOO_LARGE: return DH_MODULUS_TOO_LARGE;
    default: return DH_CHECK_P_NOT_PRIME;
    }
}

/* What is wrong with a prime and its generator, as DH_CHECK flags. */
static js_value domain_faults(js_env *env, const js_arg *arg) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(arg[0].native, NULL);
    bool sound = context && EVP_PKEY_param_check(context) == 1;
    EVP_PKEY_CTX_free(context);
    int flags = 0;
    for (unsigned long error; (error = ERR_get_error());) flags |= flag_of_fault(error);
    return js_number(env, sound ? 0 : flags ? flags : DH_CHECK_P_NOT_PRIME);
}

static const js_binding bindings[] = {
    {"agree", agree, {ARG_KEY("privateKey"), ARG_KEY("publicKey"), ARG_CALLBACK}, BINDING_BLOCKS},
    {"curveName", curve_name, {ARG_TEXT("curve")}},
    {"curves", curves},
    {"point", point, {ARG_TEXT("curve"), ARG_DATA("key"), ARG_BOOL, ARG_INTEGER(2, 6, "format")}},
    {"groupPrime", group_prime, {ARG_TEXT("name")}},
    {"domainFaults", domain_faults, {ARG_KEY("domain")}, BINDING_BLOCKS},
    {0},
};

JS_MODULE(agreement, bindings, NULL, {&library_crypto});
