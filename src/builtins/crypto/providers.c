/* --openssl-legacy-provider. */
#include <openssl/provider.h>

#include "builtins/crypto/failure.h"
#include "engine/binding.h"

/* It joins the default provider, and stays for the life of the process. */
static js_value load_legacy(js_env *env, const js_arg *arg) {
    (void)arg;
    return crypto_done(env, OSSL_PROVIDER_try_load(NULL, "legacy", true), "Failed to load OpenSSL's legacy provider");
}

static const js_binding bindings[] = {
    {"loadLegacy", load_legacy},
    {0},
};

JS_MODULE(providers, bindings, NULL, {&library_crypto});
