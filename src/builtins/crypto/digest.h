/* Digest algorithms, which JS looks up once by name and then passes to operations. */
#pragma once

#include <openssl/evp.h>

#include "engine/binding.h"

/* An EVP_MD. */
extern const js_native_type crypto_digest_type;
#define ARG_DIGEST(...) ARG_NATIVE(&crypto_digest_type, __VA_ARGS__)
