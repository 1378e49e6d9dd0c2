/* The process: who it is, where it is, and its environment. */
#include <openssl/opensslv.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unicode/ucal.h>
#include <unicode/uchar.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include "runtime/runtime.h"

static js_value done(js_env *env, int status, const char *syscall) {
    return status < 0 ? js_throw_errno(env, status, syscall, NULL, NULL) : js_undefined(env);
}

static js_value get_pid(js_env *env, const js_arg *arg) {
    return js_number(env, arg[0].boolean ? getppid() : getpid());
}

static js_value get_cwd(js_env *env, const js_arg *arg) {
    (void)arg;
    char folder[PATH_MAX];
    return getcwd(folder, sizeof folder) ? js_text(env, folder) : done(env, -errno, "uv_cwd");
}

static js_value change_folder(js_env *env, const js_arg *arg) {
    if (chdir(arg[0].text) == 0) return js_undefined(env);
    int status = -errno;
    char folder[PATH_MAX];
    return js_throw_errno(env, status, "chdir", getcwd(folder, sizeof folder) ? folder : "", arg[0].text);
}

static js_value change_umask(js_env *env, const js_arg *arg) {
    /* It can only be read by setting it. Meanwhile, a file that a pool thread creates is too private rather than too open. */
    mode_t previous = umask(arg[0].given ? (mode_t)arg[0].integer : 077);
    if (!arg[0].given) umask(previous);
    return js_number(env, previous);
}

static js_value get_title(js_env *env, const js_arg *arg) {
    (void)arg;
    char title[PATH_MAX];
    return js_text(env, uv_get_process_title(title, sizeof title) == 0 ? title : "gyre");
}

static js_value set_title(js_env *env, const js_arg *arg) {
    return done(env, uv_set_process_title(arg[0].text), "uv_set_process_title");
}

/* 0 or a negative errno. */
static js_value send_signal(js_env *env, const js_arg *arg) {
    return js_number(env, kill((pid_t)arg[0].integer, (int)arg[1].integer) < 0 ? -errno : 0);
}

static js_value abort_process(js_env *env, const js_arg *arg) {
    (void)env, (void)arg;
    abort();
}

/* Gives ["NAME=value", ...]. */
static js_value get_environment(js_env *env, const js_arg *arg) {
    (void)arg;
    buf json = {0};
    buf_append_byte(&json, '[');
    for (char **entry = environ; *entry; entry++) {
        if (entry > environ) buf_append_byte(&json, ',');
        buf_append_json(&json, bytes_of_text(*entry));
    }
    buf_append_byte(&json, ']');
    js_value entries = js_parse_json(env, buf_bytes(&json));
    buf_free(&json);
    return entries;
}

/* Without a value, removes the variable. False if the system refuses the name. */
static js_value set_variable(js_env *env, const js_arg *arg) {
    const char *name = arg[0].text;
    if ((arg[1].given ? setenv(name, arg[1].text, true) : unsetenv(name)) < 0) return js_boolean(env, false);
    if (strcmp(name, "TZ") == 0) js_time_zone_changed(env);
    return js_boolean(env, true);
}

/* Seconds and nanoseconds, in the slots. */
static js_value read_clock(js_env *env, const js_arg *arg) {
    (void)arg;
    uint64_t now = loop_tell_time_ns(&runtime_of(env)->loop), seconds = now / (1000 * NS_PER_MS);
    js_slots(env)[0] = (double)seconds;
    js_slots(env)[1] = (double)(now % (1000 * NS_PER_MS));
    return js_undefined(env);
}

static js_value read_clock_bigint(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_bigint_unsigned(env, loop_tell_time_ns(&runtime_of(env)->loop));
}

static js_value get_versions(js_env *env, const js_arg *arg) {
    (void)arg;
    UErrorCode status = U_ZERO_ERROR;
    const char *json =
        arena_printf(js_scratch(env),
                     "{\"gyre\":\"" GYRE_VERSION "\",\"javascriptcore\":\"%s\",\"uv\":\"%s\",\"icu\":\"" U_ICU_VERSION
                     "\",\"unicode\":\"" U_UNICODE_VERSION
                     "\",\"tz\":\"%s\",\"zlib\":\"%s\",\"zstd\":\"%s\",\"openssl\":\"" OPENSSL_VERSION_STR "\"}",
                     js_version(), uv_version_string(), ucal_getTZDataVersion(&status), zlibVersion(), ZSTD_versionString());
    return js_parse_json(env, bytes_of_text(json));
}

static js_value get_architecture(js_env *env, const js_arg *arg) {
    (void)arg;
#ifdef __aarch64__
    return js_text(env, "arm64");
#else
    return js_text(env, "x64");
#endif
}

static const js_binding bindings[] = {
    {"pid", get_pid, {ARG_BOOL}},
    {"cwd", get_cwd},
    {"chdir", change_folder, {ARG_TEXT("directory")}},
    {"umask", change_umask, {ARG_UINT32("mask", OPTIONAL)}},
    {"getTitle", get_title},
    {"setTitle", set_title, {ARG_TEXT("title")}},
    {"kill", send_signal, {ARG_INT32("pid"), ARG_INT32("signal")}},
    {"abort", abort_process},
    {"environment", get_environment},
    {"setVariable", set_variable, {ARG_TEXT("name"), ARG_TEXT("value", OPTIONAL)}},
    {"readClock", read_clock},
    {"readClockBigInt", read_clock_bigint},
    {"versions", get_versions},
    {"architecture", get_architecture},
    {0},
};

JS_MODULE(process, bindings);
