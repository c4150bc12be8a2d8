/* For `t cases: n; a[n]`: goes over all values, pairs or triples, as its argument is 1, 2 or 3. */
#include <stdio.h>
#include <stdlib.h>

static long n, a[200000];

static long count(int depth, long sum) {
    long found = 0;
    for (long i = 0; i < n; i++) {
        found += depth > 1 ? count(depth - 1, sum + a[i]) : (sum + a[i]) % 7 == 0;
    }
    return found;
}

int main(int argument_count, char **arguments) {
    long cases;
    if (argument_count != 2 || scanf("%ld", &cases) != 1) return 1;
    while (cases--) {
        if (scanf("%ld", &n) != 1) return 1;
        for (long i = 0; i < n; i++) {
            if (scanf("%ld", &a[i]) != 1) return 1;
        }
        printf("%ld\n", count(atoi(arguments[1]), 0));
    }
    return 0;
}
