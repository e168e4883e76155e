/* The input is a certificate. The checker is made to run once and exit, so this file takes the
   place of its run.c: it jumps back, frees everything, and allows little work. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include <gmp.h>
#include <yajl/yajl_parse.h>

#include "certcheck/run.h"
#include "input.h"

#define MAX_BYTES 2e7
#define MAX_WORK 1e7

int certcheck_main(int argc, char **argv);

extern char bss_start[] __asm__("__start_checker_bss"), bss_end[] __asm__("__stop_checker_bss");
extern char data_start[] __asm__("__start_checker_data"), data_end[] __asm__("__stop_checker_data");

typedef struct block {
    LIST_ENTRY(block) chain;
} block;

static LIST_HEAD(, block) blocks;
static double bytes_taken, work_done;
static jmp_buf ending;
static yajl_handle parser;

void stop(int code, const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    longjmp(ending, code);
}

void *allocate(long count, size_t size)
{
    fuzz_require(count >= 0, "a count is not negative");
    bytes_taken += (double)count * (double)size;
    if (bytes_taken > MAX_BYTES)
        stop(EXIT_UNREADABLE, "too large");
    block *made = calloc(1, sizeof *made + (size_t)count * size);
    if (made == NULL)
        abort();
    LIST_INSERT_HEAD(&blocks, made, chain);
    return made + 1;
}

static void *new_number(size_t size)
{
    return allocate(1, size);
}

static void free_number(void *memory, size_t size)
{
    block *old = (block *)memory - 1;
    bytes_taken -= (double)size;
    LIST_REMOVE(old, chain);
    free(old);
}

static void *resize_number(void *memory, size_t old_size, size_t size)
{
    void *resized = memcpy(new_number(size), memory, old_size < size ? old_size : size);
    free_number(memory, old_size);
    return resized;
}

void start_run(void)
{
    mp_set_memory_functions(new_number, resize_number, free_number);
    bytes_taken = work_done = 0;
}

void charge(double work)
{
    work_done += work;
    if (work_done > MAX_WORK)
        stop(EXIT_UNREADABLE, "too large");
}

void say(const char *format, ...)
{
    char start[64];
    va_list arguments;
    va_start(arguments, format);
    (void)gmp_vsnprintf(start, sizeof start, format, arguments);
    va_end(arguments);
}

const char *statement(void)
{
    stop(EXIT_REJECTED, "confirmed, but not printed");
}

/* Stands for yajl_alloc in the checker. */
yajl_handle fuzz_new_parser(const yajl_callbacks *callbacks, yajl_alloc_funcs *memory,
                            void *context)
{
    return parser = yajl_alloc(callbacks, memory, context);
}

/* The sanitizer's gaps between the variables are copied too. */
__attribute__((no_sanitize("address"))) static void reset_variables(void)
{
    static char initial[1 << 16];
    static bool saved;
    for (volatile char *byte = bss_start; byte != bss_end; byte++)
        *byte = 0;
    char *copy = initial;
    for (volatile char *byte = data_start; byte != data_end; byte++, copy++) {
        if (!saved)
            *copy = *byte;
        *byte = *copy;
    }
    saved = true;
}

void fuzz_run(void)
{
    char program[] = "quadcert-certcheck", path[] = "certificate";
    reset_variables();
    if (setjmp(ending) == 0)
        certcheck_main(2, (char *[]){program, path, NULL});
    if (parser != NULL)
        yajl_free(parser);
    parser = NULL;
    for (block *each = LIST_FIRST(&blocks), *after = NULL; each != NULL; each = after) {
        after = LIST_NEXT(each, chain);
        free(each);
    }
    LIST_INIT(&blocks);
}
