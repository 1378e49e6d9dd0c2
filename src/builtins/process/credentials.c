/* The user and groups that the process runs as. */
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include "runtime/runtime.h"

enum { ENTRY_SIZE = 64 * 1024 };

/* The user, effective user, group and effective group, in the slots. */
static js_value read_ids(js_env *env, const js_arg *arg) {
    (void)arg;
    double ids[] = {getuid(), geteuid(), getgid(), getegid()};
    memcpy(js_slots(env), ids, sizeof ids);
    return js_undefined(env);
}

/* `which` counts as in read_ids. Gives 0 or a negative errno, as the next two do. */
static js_value set_id(js_env *env, const js_arg *arg) {
    static int (*const setters[])(uid_t) = {setuid, seteuid, setgid, setegid};
    return js_number(env, setters[arg[0].integer]((uid_t)arg[1].integer) < 0 ? -errno : 0);
}

static js_value set_groups(js_env *env, const js_arg *arg) {
    return js_number(env, setgroups(arg[0].bytes.length / sizeof(gid_t), (const gid_t *)arg[0].bytes.data) < 0 ? -errno : 0);
}

static js_value init_groups(js_env *env, const js_arg *arg) {
    return js_number(env, initgroups(arg[0].text, (gid_t)arg[1].integer) < 0 ? -errno : 0);
}

static js_value get_groups(js_env *env, const js_arg *arg) {
    (void)arg;
    gid_t *groups = arena_allocate(js_scratch(env), NGROUPS_MAX * sizeof *groups);
    int count = getgroups(NGROUPS_MAX, groups);
    if (count < 0) return js_throw_errno(env, -errno, "getgroups", NULL, NULL);
    return js_array_buffer_copy(env, bytes_at(groups, (size_t)count * sizeof *groups));
}

/* These three give undefined for a user or group that does not exist. */
static js_value find_user(js_env *env, const js_arg *arg) {
    struct passwd entry, *found;
    getpwnam_r(arg[0].text, &entry, arena_allocate(js_scratch(env), ENTRY_SIZE), ENTRY_SIZE, &found);
    return found ? js_number(env, found->pw_uid) : js_undefined(env);
}

static js_value name_user(js_env *env, const js_arg *arg) {
    struct passwd entry, *found;
    getpwuid_r((uid_t)arg[0].integer, &entry, arena_allocate(js_scratch(env), ENTRY_SIZE), ENTRY_SIZE, &found);
    return found ? js_text(env, found->pw_name) : js_undefined(env);
}

static js_value find_group(js_env *env, const js_arg *arg) {
    struct group entry, *found;
    getgrnam_r(arg[0].text, &entry, arena_allocate(js_scratch(env), ENTRY_SIZE), ENTRY_SIZE, &found);
    return found ? js_number(env, found->gr_gid) : js_undefined(env);
}

static const js_binding bindings[] = {
    {"readIds", read_ids},
    {"setId", set_id, {ARG_INTEGER(0, 3, "which"), ARG_UINT32("id")}},
    {"getGroups", get_groups},
    {"setGroups", set_groups, {ARG_BYTES("groups")}},
    {"initGroups", init_groups, {ARG_TEXT("user"), ARG_UINT32("extraGroup")}},
    {"findUser", find_user, {ARG_TEXT("name")}},
    {"nameUser", name_user, {ARG_UINT32("user")}},
    {"findGroup", find_group, {ARG_TEXT("name")}},
    {0},
};

JS_MODULE(credentials, bindings);
