/* Doubles each number of `t cases: x`, and buffers its output. Its arguments choose a style of
 * output and a way to go wrong, mostly at x = 613. Without the second it is right.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int word_count;
static char **words;

static int has(const char *word) {
    for (int i = 1; i < word_count; i++)
        if (strcmp(words[i], word) == 0) return 1;
    return 0;
}

static void hold_memory(size_t bytes) {
    volatile char *block = malloc(bytes);
    for (size_t at = 0; block && at < bytes; at += 1024) block[at] = 1;
}

/* Counts this run, in a file that logs each run as a byte. */
static long runs_so_far(void) {
    FILE *log = fopen("runs", "ab");
    fputc('.', log);
    fflush(log); /* On Windows, only this moves the position to the end. */
    long runs = ftell(log);
    fclose(log);
    return runs;
}

static void print_answer(int number, long x, long doubled) {
    if (has("labels")) printf("Case #%d: ", number);
    if (has("padded")) printf("Case %4d: ", number);
    if (has("rules") && number > 1) puts("-----");
    printf("%ld", doubled);
    if (has("pairs") && !(has("short") && x == 613)) printf(" %ld", x);
    if (has("long") && x == 613) printf(" 0");
    printf(has("one-line") ? " " : "\n");
    for (int line = 0; has("lines") && line < x % 3; line++) printf("line %d\n", line);
}

int main(int argc, char **argv) {
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    word_count = argc;
    words = argv;
    int is_unlucky = has("flaky") ? runs_so_far() % 2 == 1 : has("once") && runs_so_far() == 1;
    int cases, has_seen_100 = 0;
    long x;
    if (has("header")) puts("ANSWERS");
    if (scanf("%d", &cases) != 1) return 9;
    for (int number = 1; number <= cases && scanf("%ld", &x) == 1; number++) {
        int is_hit = has("by-count") ? number == 613 : x == 613;
        if (is_hit && has("crash")) _exit(7);
        if (is_hit && has("hog")) hold_memory(96 << 20);
        while (is_hit && has("hang")) usleep(100000);
        if (has("leak")) hold_memory(100 << 10);
        if (has("slow")) usleep(2000);
        if (is_hit && has("silent")) continue;
        int is_wrong = is_hit && (has("wrong") || is_unlucky || (has("state") && has_seen_100));
        has_seen_100 |= x == 100;
        print_answer(number, x, 2 * x + is_wrong);
    }
    if (has("footer")) puts("END");
    return 0;
}
