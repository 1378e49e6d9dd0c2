/*
 * An operation is a function from a binding's arguments to bytes, a verdict or a key. Without a callback it runs here, on the
 * borrowed arguments. With one it runs on the pool, on copies that are cleansed afterwards.
 */
#pragma once

#include <openssl/evp.h>

#include "builtins/crypto/failure.h"
#include "runtime/job.h"

/* The value is `key` if it is set, else `data` if that is, else the boolean `verdict`. */
typedef struct {
    EVP_PKEY *key;
    bytes data;
    bool verdict;
    crypto_failure failure;
} crypto_outcome;

/* Reads no `arg[i].value`, and changes no native argument. On failure it may say why with crypto_refuse. */
typedef bool crypto_work(const js_arg *arg, crypto_outcome *out);

/* Room for the result; shorten `out->data.length` afterwards if need be. NULL, with the failure set, if memory is refused. */
uint8_t *crypto_output(crypto_outcome *out, size_t length);

/* Fails with an error of our own rather than OpenSSL's. Returns false. */
bool crypto_refuse(crypto_outcome *out, js_error_kind kind, const char *code, const char *message);

/* An ArrayBuffer that owns a malloc'd block, and cleanses it when it is collected. */
js_value crypto_secret_buffer(js_env *env, bytes block);

#define ARG_CALLBACK ARG_FUNCTION("callback", OPTIONAL)

/* Costs are counted in bytes hashed. Up to CRYPTO_BRIEF, the work takes less time than waking a thread does. */
enum { CRYPTO_BRIEF = 4096, CRYPTO_COSTLY };

/* Defines the binding `name`, whose `count` arguments, followed by an ARG_CALLBACK, go to `work`. `cost` may read `arg`. */
#define CRYPTO_OPERATION(name, kind, work, count, cost) \
    static js_value name(js_env *env, const js_arg *arg) { \
        static const runtime_job_type type = {kind, LANE_CPU, crypto_job_work, crypto_job_result, crypto_job_destroy}; \
        return crypto_job_run(env, &type, work, arg, count, (cost) <= CRYPTO_BRIEF); \
    }

js_value crypto_job_run(js_env *env, const runtime_job_type *type, crypto_work *work, const js_arg *arg, size_t count,
                        bool brief);
void crypto_job_work(runtime_job *base);
js_value crypto_job_result(js_env *env, runtime_job *base);
void crypto_job_destroy(js_env *env, runtime_job *base);

/* An EVP_PKEY, which never changes once JS has it. */
extern const js_native_type crypto_key_type;
#define ARG_KEY(...) ARG_NATIVE(&crypto_key_type, __VA_ARGS__)

/* Takes over the caller's reference. */
js_value crypto_key_value(js_env *env, EVP_PKEY *key);
