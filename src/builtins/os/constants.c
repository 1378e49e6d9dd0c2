/* The tables of os.constants, one module each. */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <uv.h>

#include "engine/binding.h"

static const js_constant errors[] = {
    JS_CONSTANT(E2BIG),        JS_CONSTANT(EACCES),       JS_CONSTANT(EADDRINUSE),   JS_CONSTANT(EADDRNOTAVAIL),
    JS_CONSTANT(EAFNOSUPPORT), JS_CONSTANT(EAGAIN),       JS_CONSTANT(EALREADY),     JS_CONSTANT(EBADF),
    JS_CONSTANT(EBADMSG),      JS_CONSTANT(EBUSY),        JS_CONSTANT(ECANCELED),    JS_CONSTANT(ECHILD),
    JS_CONSTANT(ECONNABORTED), JS_CONSTANT(ECONNREFUSED), JS_CONSTANT(ECONNRESET),   JS_CONSTANT(EDEADLK),
    JS_CONSTANT(EDESTADDRREQ), JS_CONSTANT(EDOM),         JS_CONSTANT(EDQUOT),       JS_CONSTANT(EEXIST),
    JS_CONSTANT(EFAULT),       JS_CONSTANT(EFBIG),        JS_CONSTANT(EHOSTUNREACH), JS_CONSTANT(EIDRM),
    JS_CONSTANT(EILSEQ),       JS_CONSTANT(EINPROGRESS),  JS_CONSTANT(EINTR),        JS_CONSTANT(EINVAL),
    JS_CONSTANT(EIO),          JS_CONSTANT(EISCONN),      JS_CONSTANT(EISDIR),       JS_CONSTANT(ELOOP),
    JS_CONSTANT(EMFILE),       JS_CONSTANT(EMLINK),       JS_CONSTANT(EMSGSIZE),     JS_CONSTANT(EMULTIHOP),
    JS_CONSTANT(ENAMETOOLONG), JS_CONSTANT(ENETDOWN),     JS_CONSTANT(ENETRESET),    JS_CONSTANT(ENETUNREACH),
    JS_CONSTANT(ENFILE),       JS_CONSTANT(ENOBUFS),      JS_CONSTANT(ENODATA),      JS_CONSTANT(ENODEV),
    JS_CONSTANT(ENOENT),       JS_CONSTANT(ENOEXEC),      JS_CONSTANT(ENOLCK),       JS_CONSTANT(ENOLINK),
    JS_CONSTANT(ENOMEM),       JS_CONSTANT(ENOMSG),       JS_CONSTANT(ENOPROTOOPT),  JS_CONSTANT(ENOSPC),
    JS_CONSTANT(ENOSR),        JS_CONSTANT(ENOSTR),       JS_CONSTANT(ENOSYS),       JS_CONSTANT(ENOTCONN),
    JS_CONSTANT(ENOTDIR),      JS_CONSTANT(ENOTEMPTY),    JS_CONSTANT(ENOTSOCK),     JS_CONSTANT(ENOTSUP),
    JS_CONSTANT(ENOTTY),       JS_CONSTANT(ENXIO),        JS_CONSTANT(EOPNOTSUPP),   JS_CONSTANT(EOVERFLOW),
    JS_CONSTANT(EPERM),        JS_CONSTANT(EPIPE),        JS_CONSTANT(EPROTO),       JS_CONSTANT(EPROTONOSUPPORT),
    JS_CONSTANT(EPROTOTYPE),   JS_CONSTANT(ERANGE),       JS_CONSTANT(EROFS),        JS_CONSTANT(ESPIPE),
    JS_CONSTANT(ESRCH),        JS_CONSTANT(ESTALE),       JS_CONSTANT(ETIME),        JS_CONSTANT(ETIMEDOUT),
    JS_CONSTANT(ETXTBSY),      JS_CONSTANT(EWOULDBLOCK),  JS_CONSTANT(EXDEV),        {0}};

/* Where a number has two names, the usual one is first. */
static const js_constant signals[] = {JS_CONSTANT(SIGHUP),    JS_CONSTANT(SIGINT),
                                      JS_CONSTANT(SIGQUIT),   JS_CONSTANT(SIGILL),
                                      JS_CONSTANT(SIGTRAP),   JS_CONSTANT(SIGABRT),
                                      JS_CONSTANT(SIGIOT),    JS_CONSTANT(SIGBUS),
                                      JS_CONSTANT(SIGFPE),    JS_CONSTANT(SIGKILL),
                                      JS_CONSTANT(SIGUSR1),   JS_CONSTANT(SIGSEGV),
                                      JS_CONSTANT(SIGUSR2),   JS_CONSTANT(SIGPIPE),
                                      JS_CONSTANT(SIGALRM),   JS_CONSTANT(SIGTERM),
                                      JS_CONSTANT(SIGCHLD),   JS_CONSTANT(SIGSTKFLT),
                                      JS_CONSTANT(SIGCONT),   JS_CONSTANT(SIGSTOP),
                                      JS_CONSTANT(SIGTSTP),   JS_CONSTANT(SIGTTIN),
                                      JS_CONSTANT(SIGTTOU),   JS_CONSTANT(SIGURG),
                                      JS_CONSTANT(SIGXCPU),   JS_CONSTANT(SIGXFSZ),
                                      JS_CONSTANT(SIGVTALRM), JS_CONSTANT(SIGPROF),
                                      JS_CONSTANT(SIGWINCH),  JS_CONSTANT(SIGIO),
                                      JS_CONSTANT(SIGPOLL),   JS_CONSTANT(SIGPWR),
                                      JS_CONSTANT(SIGSYS),    {0}};

static const js_constant loader_flags[] = {JS_CONSTANT(RTLD_LAZY),  JS_CONSTANT(RTLD_NOW),      JS_CONSTANT(RTLD_GLOBAL),
                                           JS_CONSTANT(RTLD_LOCAL), JS_CONSTANT(RTLD_DEEPBIND), {0}};

static const js_binding none[] = {{0}};

JS_MODULE(os_errno, none, errors);
JS_MODULE(os_signals, none, signals);
JS_MODULE(os_dlopen, none, loader_flags);
