/* Cipher algorithms, which JS looks up once by name and then passes to operations. */
#pragma once

#include "engine/binding.h"

/* An EVP_CIPHER. */
extern const js_native_type crypto_cipher_type;
#define ARG_CIPHER(...) ARG_NATIVE(&crypto_cipher_type, __VA_ARGS__)
