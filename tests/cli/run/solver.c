/* A solver for `t cases: x` whose output takes the style that its first argument names.
   The answer to a case is x. Some styles do something else on the case whose x is 777.
   A second argument names a file, to which each run adds its count of cases. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

static const char *style;

static int is(const char *name) { return strcmp(style, name) == 0; }

static const char *ordinal(long k) {
    if (k % 100 / 10 == 1 || k % 10 == 0 || k % 10 > 3) return "th";
    return k % 10 == 1 ? "st" : k % 10 == 2 ? "nd" : "rd";
}

static void answer(long k, long t, long x) {
    static long sum, greatest, printed, has_seen_777;
    long id;
    sum += x;
    greatest = x > greatest ? x : greatest;
    if (is("hash") || is("framed")) printf("Case #%ld: %ld\n", k, x);
    else if (is("word")) printf("Case %ld: %ld\n", k, x);
    else if (is("crlf")) printf("%sCase %ld:\r\n%ld\r\n", k > 1 ? "\r\n" : "", k, x);
    else if (is("from-zero")) printf("Test %ld\n%ld\n", k - 1, x);
    else if (is("bare")) printf("%ld %ld\n%ld\n%ld 1\n", k, x, x % 5, x % 7);
    else if (is("bare-line")) printf("%ld\n%ld\n", k, x % 4);
    else if (is("zeros")) printf("Case %03ld: %ld\n", k, x);
    else if (is("spaces")) printf("%3ld. %ld\n", k, x);
    else if (is("tight")) printf("Case%2ld: %ld\n", k, x);
    else if (is("left")) printf("%-4ld %ld\n", k, x);
    else if (is("between")) printf("%s%ld\n", k > 1 ? "\n" : "", x);
    else if (is("after")) printf("Scenario #%ld\n%ld\n\n", k, x);
    else if (is("one-line")) printf("%ld%s", x, k < t ? " " : "\n");
    else if (is("silent")) x % 3 || printf("%ld\n", x);
    else if (is("silent-777")) x == 777 || printf("Case #%ld: %ld\n", k, x);
    else if (is("silent-between")) x > 500 || printf("%s%ld\n", printed++ ? "\n" : "", x);
    else if (is("ordinal")) printf("%ld%s %ld\n", k, ordinal(k), x);
    else if (is("of")) printf("%ld of %ld: %ld\n", k, t, x);
    else if (is("hex")) printf("Case %lx: %ld\n", k, x);
    else if (is("sum")) printf("%ld\n", sum);
    else if (is("greatest")) printf("%ld\n", greatest);
    else if (is("late-state")) printf("%ld\n", x + (has_seen_777 |= x == 777));
    else if (is("second-label")) printf("%ld %ld\n", k, x), x == 777 && printf("%ld again\n", k);
    else if (is("long-777")) x == 777 ? printf("Oops\n") : printf("Case #%ld: %9000ld\n", k, x);
    else if (is("ids")) id = x, scanf("%ld", &x), printf("%ld -> %ld\n", id, x);
    else printf("%ld\n", x);
    if (is("total") && k == t) printf("total %ld\n", sum);
}

/* Writes its line in two pieces, as `cerr << "note " << x` does. */
static void note(long x) {
    fputs("note ", stderr);
#ifndef _WIN32
    usleep(2000);
#endif
    fprintf(stderr, "%ld\n", x);
}

static void misbehave(long k, long x) {
    static long first;
    if (k == 1) first = x;
    if (is("stderr")) note(x);
    if (is("crash-together") && k == 40) exit(9);
    if (is("needs-first") && x == 778) exit(9);
    if (x != 777) return;
    if (is("needs-first") && first != 700) exit(9);
    if (is("crash")) fputs("bad luck\n", stderr), exit(9);
    while (is("flood")) printf("%99d\n", 0);
#ifndef _WIN32
    if (is("sleep")) usleep(400000);
    if (is("hang") || (is("fork") && fork() == 0)) {
        FILE *ids = fopen("ids", "a");
        fprintf(ids, "%d\n", (int)getpid());
        fclose(ids);
        sleep(120);
    }
#endif
}

int main(int count, char **arguments) {
    long t, x, offset = 0;
    style = arguments[1];
    if (is("deaf")) return puts("1") < 0;
#ifndef _WIN32
    struct stat file;
    if (is("mapped") && fstat(0, &file) == 0) {
        char *text = mmap(0, file.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
        if (text != MAP_FAILED) fputs(strchr(text, '\n') + 1, stdout);
        return 0;
    }
#endif
    if (is("preamble")) scanf("%ld", &offset);
    if (scanf("%ld", &t) != 1) return 1;
    if (count > 2) {
        FILE *log = fopen(arguments[2], "a");
        fprintf(log, "%ld\n", t);
        fclose(log);
    }
    if (is("framed")) puts("RESULTS\n");
    for (long k = 1; k <= (is("first-only") ? 1 : t) && scanf("%ld", &x) == 1; k++) {
        misbehave(k, x);
        answer(k, t, x + offset);
    }
    if (is("framed")) puts("END");
    return 0;
}
