/* Node-API's binary interface, version 10 (https://nodejs.org/api/n-api.html): the numbers and layouts that addons are built
 * for. */
#pragma once

#include "engine/js.h"

#define NAPI_EXPORT __attribute__((visibility("default")))
#define NAPI_CALL NAPI_EXPORT napi_status
#define NAPI_AUTO_LENGTH SIZE_MAX

enum { NAPI_DEFAULT_VERSION = 8, NAPI_LATEST_VERSION = 10, NAPI_EXPERIMENTAL_VERSION = INT32_MAX };

typedef js_value napi_value;
typedef struct addon *napi_env;
typedef struct addon_call *napi_callback_info;

/* clang-format off */
typedef enum {
    napi_ok, napi_invalid_arg, napi_object_expected, napi_string_expected, napi_name_expected, napi_function_expected,
    napi_number_expected, napi_boolean_expected, napi_array_expected, napi_generic_failure, napi_pending_exception,
    napi_cancelled, napi_escape_called_twice, napi_handle_scope_mismatch, napi_callback_scope_mismatch, napi_queue_full,
    napi_closing, napi_bigint_expected, napi_date_expected, napi_arraybuffer_expected, napi_detachable_arraybuffer_expected,
    napi_would_deadlock, napi_no_external_buffers_allowed, napi_cannot_run_js,
} napi_status;

typedef enum {
    napi_undefined, napi_null, napi_boolean, napi_number, napi_string, napi_symbol, napi_object, napi_function, napi_external,
    napi_bigint,
} napi_valuetype;
/* clang-format on */

/* The other typed arrays are numbered as js_array_kind. */
enum { napi_float16_array = 11 };
enum { napi_static = 1 << 10 };
enum { napi_tsfn_release, napi_tsfn_abort };
enum { napi_tsfn_nonblocking, napi_tsfn_blocking };

typedef napi_value (*napi_callback)(napi_env env, napi_callback_info info);
typedef napi_value (*napi_initializer)(napi_env env, napi_value exports);
typedef void (*napi_finalize)(napi_env env, void *data, void *hint);

typedef struct {
    const char *utf8name;
    napi_value name;
    napi_callback method, getter, setter;
    napi_value value;
    int attributes;
    void *data;
} napi_property_descriptor;

typedef struct {
    const char *message;
    void *engine_reserved;
    uint32_t engine_code;
    napi_status status;
} napi_extended_error_info;

typedef struct {
    uint64_t lower, upper;
} napi_type_tag;

typedef struct {
    uint32_t major, minor, patch;
    const char *release;
} napi_node_version;

/* Its first fields. */
typedef struct {
    int version;
    unsigned flags;
    const char *filename;
    napi_initializer initialize;
} napi_module;
