#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/options.h"
#include "runtime/runtime.h"

enum { EXIT_INVALID_OPTION = 9 };

static void prepare_process(void) {
    /* If a standard stream is closed, the next file opened would take its place and receive its output. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
    /* Programs see these as the errors EPIPE and EFBIG. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < files.rlim_max) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

int main(int argc, char **argv) {
    prepare_process();
    argv = uv_setup_args(argc, argv);
    buf settings = {0};
    switch (options_parse(argc, argv, &settings)) {
    case COMMAND_HELP: options_print_help(stdout); runtime_end_process(0);
    case COMMAND_VERSION: puts("v" GYRE_VERSION); runtime_end_process(0);
    case COMMAND_INVALID: runtime_end_process(EXIT_INVALID_OPTION);
    case COMMAND_RUN: break;
    }

    js_initialize();
    runtime *rt;
    int status = runtime_new(&rt, &(runtime_options){"cli/main", buf_text(&settings), &policy_real_time});
    if (status < 0) {
        fprintf(stderr, "gyre: cannot start the event loop: %s\n", uv_strerror(status));
        runtime_end_process(1);
    }
    runtime_end_process(runtime_run(rt));
}
