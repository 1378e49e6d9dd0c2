#include "builtins/net/inbox.h"

#include "base/memory.h"

/* A Buffer that shares a block keeps all of it alive, so it must fill much of it. */
enum { BLOCK_SIZE = 64 * 1024, LEAST_SHARED = BLOCK_SIZE / 2 };

typedef struct {
    atomic_uint holders;
    _Alignas(max_align_t) uint8_t data[BLOCK_SIZE];
} block;

typedef struct {
    block *block;
    bytes offered;
} inbox;

static void release_block(void *data, void *shared) {
    (void)data;
    if (atomic_fetch_sub(&((block *)shared)->holders, 1) == 1) free(shared);
}

static void destroy_inbox(runtime *rt, void *state) {
    (void)rt;
    inbox *box = state;
    if (box->block) release_block(NULL, box->block);
}

static runtime_state_type inbox_type = {sizeof(inbox), NULL, destroy_inbox};

bytes net_inbox_room(runtime *rt) {
    inbox *box = runtime_state(rt, &inbox_type);
    if (UNLIKELY(!box->block || atomic_load(&box->block->holders) > 1)) {
        destroy_inbox(rt, box);
        box->block = memory_allocate(sizeof(block));
        atomic_init(&box->block->holders, 1);
    }
    return (bytes){box->block->data, BLOCK_SIZE};
}

js_value net_offer_bytes(runtime *rt, bytes data) {
    ((inbox *)runtime_state(rt, &inbox_type))->offered = data;
    return js_number(rt->env, (double)data.length);
}

static js_value copy_offered(js_env *env, const js_arg *arg) {
    inbox *box = runtime_state(runtime_of(env), &inbox_type);
    size_t count = box->offered.length < arg[0].bytes.length ? box->offered.length : arg[0].bytes.length;
    if (count) memcpy(arg[0].bytes.data, box->offered.data, count);
    box->offered = (bytes){0};
    return js_undefined(env);
}

/* Gives an ArrayBuffer over the offered bytes, or undefined if they are not in the inbox. */
static js_value share_offered(js_env *env, const js_arg *arg) {
    (void)arg;
    inbox *box = runtime_state(runtime_of(env), &inbox_type);
    bytes data = box->offered;
    if (!box->block || (uintptr_t)data.data - (uintptr_t)box->block->data >= BLOCK_SIZE) return js_undefined(env);
    box->offered = (bytes){0};
    atomic_fetch_add(&box->block->holders, 1);
    return js_array_buffer_over(env, data, release_block, box->block);
}

static const js_binding bindings[] = {
    {"copy", copy_offered, {ARG_BYTES("buffer")}},
    {"share", share_offered},
    {0},
};

static const js_constant constants[] = {JS_CONSTANT(LEAST_SHARED), {0}};

JS_MODULE(inbox, bindings, constants);
