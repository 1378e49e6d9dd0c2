#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cli/run.h"
#include "tools/doctor/doctor.h"
#include "tools/explore/explore.h"
#include "tools/trace/trace.h"

/* A large library's first segment holds the loader's tables, which have now been used. The file's pages come back if needed. */
static int unmap_loader_tables(struct dl_phdr_info *library, size_t size, void *unused) {
    enum { WORTH_A_CALL = 200 * 1024 };
    (void)size, (void)unused;
    for (const ElfW(Phdr) *segment = library->dlpi_phdr; segment < library->dlpi_phdr + library->dlpi_phnum; segment++) {
        bool holds_tables = segment->p_type == PT_LOAD && segment->p_offset == 0 && segment->p_flags == PF_R;
        if (holds_tables && segment->p_filesz >= WORTH_A_CALL)
            madvise((void *)(library->dlpi_addr + segment->p_vaddr), segment->p_filesz, MADV_DONTNEED);
    }
    return 0;
}

static void prepare_process(void) {
    dl_iterate_phdr(unmap_loader_tables, NULL);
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

static int run_doctor(const char *argv0, char **words) {
    int code;
    return doctor_configure(&words, &code) ? run_program(argv0, words, &(tool){DOCTOR_SAMPLE_US, doctor_start}) : code;
}

static int run_trace(const char *argv0, char **words) {
    int code;
    return trace_configure(&words, &code) ? run_program(argv0, words, &(tool){0, trace_start}) : code;
}

/* Each takes the words after its name, and returns the exit code. */
static const struct {
    const char *name;
    int (*main)(const char *argv0, char **words);
} subcommands[] = {
    {"doctor", run_doctor},
    {"explore", explore_main},
    {"trace", run_trace},
};

int main(int argc, char **argv) {
    prepare_process();
    argv = uv_setup_args(argc, argv);
    for (size_t i = 0; argv[1] && i < COUNT_OF(subcommands); i++)
        if (strcmp(argv[1], subcommands[i].name) == 0) runtime_end_process(subcommands[i].main(argv[0], argv + 2));
    runtime_end_process(run_program(argv[0], argv + 1, NULL));
}
