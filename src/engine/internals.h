/*
 * The few parts of the engine's C++ that gyre calls, because its C API can neither stop a script from another thread nor move
 * memory between engines. The symbols are weak. Use them, and the offsets, only if js_knows_internals() says so.
 */
#pragma once

#include <stdatomic.h>

#include "engine/cells.h"

#define ENGINE_SYMBOL(name) __asm__(name) __attribute__((weak, visibility("default")))

/* Offsets into a VM, which is what a JSContextGroupRef points to. */
enum { VM_TERMINATION_EXCEPTION = 0x18, VM_TRAPS = 0x40, VM_HEAP = 0xC0, VM_IS_TERMINATING = 0x20061 };
enum { TRAP_TERMINATE = 2 };

void *vm_ensure_termination_exception(void *vm) ENGINE_SYMBOL("_ZN3JSC2VM26ensureTerminationExceptionEv");
void traps_request_stop(atomic_uint *traps, unsigned trap) ENGINE_SYMBOL("_ZN3JSC7VMTraps25requestThreadStopIfNeededEj");
size_t heap_size(void *heap) ENGINE_SYMBOL("_ZN3JSC4Heap4sizeEv");

/* The memory of a buffer. It may be moved with a plain assignment; all zeroes is none. */
typedef struct {
    void *data, *destructor, *shared, *reservation;
    size_t length, most;
    bool resizable;
} buffer_contents;

/* What the first field of an ArrayBuffer or a SharedArrayBuffer points to. */
typedef struct {
    uint32_t references;
    void *views;
    buffer_contents contents;
} buffer_body;

/* Destroys what `to` held. Detaches a plain buffer, or copies it if it is pinned; shares a shared one. */
bool buffer_transfer(buffer_body *from, void *vm, buffer_contents *to)
    ENGINE_SYMBOL("_ZN3JSC11ArrayBuffer10transferToERNS_2VMERNS_19ArrayBufferContentsE");
void buffer_share(const buffer_contents *from, buffer_contents *to)
    ENGINE_SYMBOL("_ZN3JSC19ArrayBufferContents9shareWithERS0_");

/* A cell's `structure` is an offset from the address that the engine's configuration holds here. */
enum { CONFIG_STRUCTURE_BASE = 0x5E8, STRUCTURE_CLASS = 0x50 };
extern const char engine_config[] ENGINE_SYMBOL("g_config");
extern const char wasm_module_class[] ENGINE_SYMBOL("_ZN3JSC19JSWebAssemblyModule6s_infoE");

/* Takes over the reference in `*code`. A module's first field is its code, which starts with its count of references. */
js_value wasm_module_create(void *vm, void *structure, void **code)
    ENGINE_SYMBOL("_ZN3JSC19JSWebAssemblyModule6createERNS_2VMEPNS_9StructureEON3WTF3RefINS_4Wasm6ModuleENS5_12RawPtrTraitsIS8_"
                  "EENS5_21DefaultRefDerefTraitsIS8_EEEE");

static inline char *vm_of(js_env *env) {
    return (char *)JSContextGetGroup(env->context);
}

static inline buffer_body *body_of(js_value buffer) {
    return (buffer_body *)cell_of(buffer)->fields[0];
}

/* Whether the engine that is loaded is laid out as above. On the env's own thread. */
bool js_knows_internals(js_env *env);
