/* Solvers for `t cases: x` that keep ordinary state, which no few small cases show. The first
   argument picks one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *style;

static int is(const char *name) { return strcmp(style, name) == 0; }

int main(int count, char **arguments) {
    static int marks[50], places = 2, cache[7], answered;
    int t, x;
    style = arguments[1];
    srand(1);
    if (scanf("%d", &t) != 1) return 1;
    for (int k = 1; k <= t && scanf("%d", &x) == 1; k++) {
        int is_rare = x > 500 && x % 23 == 0;
        if (is("numbered-excuse") && is_rare) printf("No solution for case %d\n", k);
        else if (is("sticky-precision")) printf("%.*f\n", places = is_rare ? 6 : places, x / 3.0);
        else if (is("seeded-rand") && is_rare) printf("%d\n", rand() % 1000);
        else if (is("stale-array")) printf("%d\n", x > 500 ? x + marks[x % 50]++ : x);
        else if (is("small-cache") && is_rare) printf("%d\n", cache[x % 7] ? cache[x % 7] : (cache[x % 7] = x));
        else if (is("rare-counter") && is_rare) printf("special %d\n", ++answered);
        else if (is("page-break")) printf("%s%d\n", k % 150 ? "" : "\f", x);
        else if (is("last-case") && t > 100 && k == t) printf("%d", x);
        else printf("%d\n", x);
    }
}
