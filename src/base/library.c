#include "base/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static const char *bind_functions(library *lib) {
    void *handle = dlopen(lib->file, RTLD_LAZY);
    if (!handle) return dlerror();
    void **address = lib->addresses;
    for (const char *name = lib->names; *name; name += strlen(name) + 1)
        if (!(*address++ = dlsym(handle, name))) return dlerror();
    atomic_store(&lib->loaded, true);
    return NULL;
}

const char *library_load(library *lib) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (atomic_load(&lib->loaded)) return NULL;
    pthread_mutex_lock(&lock);
    const char *problem = atomic_load(&lib->loaded) ? NULL : bind_functions(lib);
    pthread_mutex_unlock(&lock);
    return problem;
}
