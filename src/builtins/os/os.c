/* Facts about the machine and the user. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <uv.h>

#include "engine/binding.h"

static js_value parse_and_free(js_env *env, buf *json) {
    js_value value = js_parse_json(env, buf_bytes(json));
    buf_free(json);
    return value;
}

/* Gives [type, release, version, machine]. */
static js_value system_names(js_env *env, const js_arg *arg) {
    (void)arg;
    uv_utsname_t names;
    CHECK(uv_os_uname(&names) == 0);
    return js_array(env, JS_VALUES(js_text(env, names.sysname), js_text(env, names.release), js_text(env, names.version),
                                   js_text(env, names.machine)));
}

static js_value host_name(js_env *env, const js_arg *arg) {
    (void)arg;
    char name[UV_MAXHOSTNAMESIZE];
    size_t length = sizeof name;
    CHECK(uv_os_gethostname(name, &length) == 0);
    return js_text(env, name);
}

static js_value total_memory(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_number(env, (double)uv_get_total_memory());
}

/* Memory that can be had without swapping. libuv 1.44 leaves out the caches that the kernel would give up. */
static js_value free_memory(js_env *env, const js_arg *arg) {
    (void)arg;
    buf text = {0};
    const char *field = buf_read_file(&text, "/proc/meminfo") == 0 ? strstr(buf_text(&text), "MemAvailable:") : NULL;
    double size = field ? strtod(strchr(field, ':') + 1, NULL) * 1024 : (double)uv_get_free_memory();
    buf_free(&text);
    return js_number(env, size);
}

static js_value uptime(js_env *env, const js_arg *arg) {
    (void)arg;
    double seconds = 0;
    uv_uptime(&seconds);
    return js_number(env, seconds);
}

static js_value fill_load_average(js_env *env, const js_arg *arg) {
    (void)arg;
    uv_loadavg(js_slots(env));
    return js_undefined(env);
}

/* The tightest CPU quota on this process's cgroup and those above it, in cores. */
static double cgroup_cores(void) {
    double cores = INFINITY;
    buf groups = {0};
    char *line = buf_read_file(&groups, "/proc/self/cgroup") == 0 ? strstr(buf_text(&groups), "0::/") : NULL;
    char *group = line ? line + strlen("0::") : NULL;
    for (char *end = group ? strchrnul(group, '\n') : NULL; end; end = strrchr(group, '/')) {
        *end = 0;
        buf path = {0}, limit = {0};
        buf_printf(&path, "/sys/fs/cgroup%s/cpu.max", group);
        char *period = NULL;
        double quota = buf_read_file(&limit, buf_text(&path)) == 0 ? strtod(buf_text(&limit), &period) : 0;
        if (period && quota > 0) cores = fmin(cores, quota / strtod(period, NULL));
        buf_free(&path);
        buf_free(&limit);
    }
    buf_free(&groups);
    return cores;
}

static js_value available_parallelism(js_env *env, const js_arg *arg) {
    (void)arg;
    return js_number(env, fmin(uv_available_parallelism(), fmax(1, floor(cgroup_cores()))));
}

static js_value processors(js_env *env, const js_arg *arg) {
    (void)arg;
    uv_cpu_info_t *cpus;
    int count;
    if (uv_cpu_info(&cpus, &count) < 0) return js_array(env, 0, NULL);
    buf json = {0};
    buf_append_byte(&json, '[');
    for (int i = 0; i < count; i++) {
        const struct uv_cpu_times_s *times = &cpus[i].cpu_times;
        buf_printf(&json, "%s{\"model\":", i ? "," : "");
        buf_append_json(&json, bytes_of_text(cpus[i].model));
        buf_printf(&json, ",\"speed\":%d,\"times\":{\"user\":%" PRIu64 ",\"nice\":%" PRIu64, cpus[i].speed, times->user,
                   times->nice);
        buf_printf(&json, ",\"sys\":%" PRIu64 ",\"idle\":%" PRIu64 ",\"irq\":%" PRIu64 "}}", times->sys, times->idle,
                   times->irq);
    }
    buf_append_byte(&json, ']');
    uv_free_cpu_info(cpus, count);
    return parse_and_free(env, &json);
}

static void describe_address(buf *json, const uv_interface_address_t *entry) {
    bool is_v6 = entry->address.address4.sin_family == AF_INET6;
    int family = is_v6 ? AF_INET6 : AF_INET;
    const void *address = is_v6 ? (const void *)&entry->address.address6.sin6_addr : &entry->address.address4.sin_addr;
    const void *mask = is_v6 ? (const void *)&entry->netmask.netmask6.sin6_addr : &entry->netmask.netmask4.sin_addr;
    char address_text[INET6_ADDRSTRLEN], mask_text[INET6_ADDRSTRLEN];
    uv_inet_ntop(family, address, address_text, sizeof address_text);
    uv_inet_ntop(family, mask, mask_text, sizeof mask_text);
    int prefix = 0;
    for (int i = 0; i < (is_v6 ? 16 : 4); i++) prefix += __builtin_popcount(((const uint8_t *)mask)[i]);

    buf_printf(json, "{\"address\":\"%s\",\"netmask\":\"%s\",\"family\":\"IPv%d\",\"mac\":", address_text, mask_text,
               is_v6 ? 6 : 4);
    for (size_t i = 0; i < sizeof entry->phys_addr; i++)
        buf_printf(json, "%c%02x", i ? ':' : '"', (uint8_t)entry->phys_addr[i]);
    buf_printf(json, "\",\"internal\":%s,\"cidr\":\"%s/%d\"", entry->is_internal ? "true" : "false", address_text, prefix);
    if (is_v6) buf_printf(json, ",\"scopeid\":%" PRIu32, entry->address.address6.sin6_scope_id);
    buf_append_byte(json, '}');
}

/* Gives [[interface name, address], ...], or a negative errno. */
static js_value interface_addresses(js_env *env, const js_arg *arg) {
    (void)arg;
    uv_interface_address_t *entries;
    int count, status = uv_interface_addresses(&entries, &count);
    if (status < 0) return js_number(env, status);
    buf json = {0};
    buf_append_byte(&json, '[');
    for (int i = 0; i < count; i++) {
        buf_append_text(&json, i ? ",[" : "[");
        buf_append_json(&json, bytes_of_text(entries[i].name));
        buf_append_byte(&json, ',');
        describe_address(&json, &entries[i]);
        buf_append_byte(&json, ']');
    }
    buf_append_byte(&json, ']');
    uv_free_interface_addresses(entries, count);
    return parse_and_free(env, &json);
}

/* Gives [uid, gid, name, home, shell] with one character for each byte, or a negative errno. */
static js_value current_user(js_env *env, const js_arg *arg) {
    (void)arg;
    uv_passwd_t user;
    int status = uv_os_get_passwd(&user);
    if (status < 0) return js_number(env, status);
    js_value fields = js_array(env, JS_VALUES(js_number(env, (double)user.uid), js_number(env, (double)user.gid),
                                              js_string_latin1(env, bytes_of_text(user.username)),
                                              js_string_latin1(env, bytes_of_text(user.homedir)),
                                              js_string_latin1(env, bytes_of_text(user.shell))));
    uv_os_free_passwd(&user);
    return fields;
}

/* Gives 0, with the priority in the first slot, or a negative errno. */
static js_value get_priority(js_env *env, const js_arg *arg) {
    int priority = 0, status = uv_os_getpriority((uv_pid_t)arg[0].integer, &priority);
    js_slots(env)[0] = priority;
    return js_number(env, status);
}

static js_value set_priority(js_env *env, const js_arg *arg) {
    return js_number(env, uv_os_setpriority((uv_pid_t)arg[0].integer, (int)arg[1].integer));
}

static const js_binding bindings[] = {
    {"systemNames", system_names},
    {"hostname", host_name},
    {"totalmem", total_memory},
    {"freemem", free_memory},
    {"uptime", uptime},
    {"fillLoadAverage", fill_load_average},
    {"availableParallelism", available_parallelism},
    {"cpus", processors},
    {"interfaceAddresses", interface_addresses},
    {"currentUser", current_user},
    {"getPriority", get_priority, {ARG_INT32("pid")}},
    {"setPriority", set_priority, {ARG_INT32("pid"), ARG_INTEGER(UV_PRIORITY_HIGHEST, UV_PRIORITY_LOW, "priority")}},
    {0},
};

JS_MODULE(os, bindings);
