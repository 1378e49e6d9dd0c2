/* Names and addresses from the system's resolver, which blocks, and so has a pool lane of its own. */
#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>

#include "base/memory.h"
#include "builtins/dns/names.h"
#include "builtins/net/endpoint.h"
#include "runtime/job.h"

typedef struct {
    runtime_job base;
    char *name;
    int family, flags, port;
    int status;  /* 0, or one of libuv's errors */
    buf answers; /* each followed by a space */
} lookup_job;

static int error_of(int failure) {
    switch (failure) {
    case 0: return 0;
    case EAI_ADDRFAMILY: return UV_EAI_ADDRFAMILY;
    case EAI_AGAIN: return UV_EAI_AGAIN;
    case EAI_BADFLAGS: return UV_EAI_BADFLAGS;
    case EAI_FAMILY: return UV_EAI_FAMILY;
    case EAI_MEMORY: return UV_EAI_MEMORY;
    case EAI_NODATA: return UV_EAI_NODATA;
    case EAI_NONAME: return UV_EAI_NONAME;
    case EAI_OVERFLOW: return UV_EAI_OVERFLOW;
    case EAI_SYSTEM: return errno ? -errno : UV_EAI_FAIL;
    default: return UV_EAI_FAIL;
    }
}

static void find_addresses(runtime_job *base) {
    lookup_job *job = container_of(base, lookup_job, base);
    char name[DNS_NAME_SIZE];
    struct addrinfo hints = {.ai_family = job->family, .ai_flags = job->flags, .ai_socktype = SOCK_STREAM}, *found = NULL;
    job->status = dns_ascii_name(job->name, name) ? error_of(getaddrinfo(name, NULL, &hints, &found)) : UV_EINVAL;
    if (job->status < 0) return;
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        char address[INET6_ADDRSTRLEN];
        if (uv_ip_name(entry->ai_addr, address, sizeof address) == 0) buf_printf(&job->answers, "%s ", address);
    }
    freeaddrinfo(found);
}

static void find_names(runtime_job *base) {
    lookup_job *job = container_of(base, lookup_job, base);
    net_address address;
    char host[NI_MAXHOST], service[NI_MAXSERV];
    job->status = net_address_parse(&address, job->name, job->port);
    if (job->status < 0) return;
    job->status = error_of(getnameinfo(&address.any, sizeof address, host, sizeof host, service, sizeof service, NI_NAMEREQD));
    if (job->status == 0) buf_printf(&job->answers, "%s %s ", host, service);
}

/* A failure is given as its number, for JS to word. */
static js_value answers_of(js_env *env, runtime_job *base) {
    lookup_job *job = container_of(base, lookup_job, base);
    if (job->answers.length == 0) return js_number(env, job->status < 0 ? job->status : UV_EAI_NODATA);
    return js_string(env, bytes_at(job->answers.data, job->answers.length - 1));
}

static void destroy(js_env *env, runtime_job *base) {
    (void)env;
    lookup_job *job = container_of(base, lookup_job, base);
    free(job->name);
    buf_free(&job->answers);
    free(job);
}

static js_value lookup(js_env *env, const js_arg *arg) {
    static const runtime_job_type type = {"dns.lookup", LANE_DNS, find_addresses, answers_of, destroy};
    lookup_job *job = MEMORY_NEW(lookup_job);
    job->name = memory_copy_text(arg[0].text);
    job->family = arg[1].integer == 4 ? AF_INET : arg[1].integer == 6 ? AF_INET6 : AF_UNSPEC;
    job->flags = (int)arg[2].integer;
    return runtime_job_run(env, &job->base, &type, &arg[3]);
}

static js_value lookup_service(js_env *env, const js_arg *arg) {
    static const runtime_job_type type = {"dns.lookupService", LANE_DNS, find_names, answers_of, destroy};
    lookup_job *job = MEMORY_NEW(lookup_job);
    job->name = memory_copy_text(arg[0].text);
    job->port = (int)arg[1].integer;
    return runtime_job_run(env, &job->base, &type, &arg[2]);
}

static const js_binding bindings[] = {
    {"lookup", lookup, {ARG_TEXT("hostname"), ARG_INT32("family"), ARG_INT32("hints"), ARG_FUNCTION("callback")}},
    {"lookupService", lookup_service, {ARG_TEXT("address"), ARG_INTEGER(0, UINT16_MAX, "port"), ARG_FUNCTION("callback")}},
    {0},
};

static const js_constant constants[] = {{"ADDRCONFIG", AI_ADDRCONFIG}, {"ALL", AI_ALL}, {"V4MAPPED", AI_V4MAPPED}, {0}};

JS_MODULE(lookup, bindings, constants);
