/* KMAC128 and KMAC256. */
#include <openssl/core_names.h>

#include "builtins/crypto/operation.h"

static bool authenticate(const js_arg *arg, crypto_outcome *out) {
    bytes key = arg[1].bytes, custom = arg[2].given ? arg[2].bytes : BYTES(""), data = arg[3].bytes;
    size_t length = (size_t)arg[4].integer;
    OSSL_PARAM params[] = {OSSL_PARAM_size_t(OSSL_MAC_PARAM_SIZE, &length),
                           OSSL_PARAM_octet_string(OSSL_MAC_PARAM_CUSTOM, custom.data, custom.length), OSSL_PARAM_END};
    return crypto_output(out, length) && EVP_Q_mac(NULL, arg[0].text, NULL, NULL, params, key.data, key.length, data.data,
                                                   data.length, out->data.data, length, NULL);
}

CRYPTO_OPERATION(kmac, "crypto.kmac", authenticate, 5, CRYPTO_COSTLY)

static const js_binding bindings[] = {
    {"kmac",
     kmac,
     {ARG_TEXT("algorithm"), ARG_BYTES("key"), ARG_BYTES("customization", OPTIONAL), ARG_BYTES("data"), ARG_UINT32("length"),
      ARG_CALLBACK}},
    {0},
};

JS_MODULE(kmac, bindings, NULL, {&library_crypto});
