/* For `t cases: steps`: each case takes as long as its number says. */
#include <stdio.h>

int main(void) {
    long cases, steps;
    if (scanf("%ld", &cases) != 1) return 1;
    for (long k = 1; k <= cases; k++) {
        if (scanf("%ld", &steps) != 1) return 1;
        unsigned long state = 1;
        while (steps--) state = (state ^ state >> 29) * 6364136223846793005UL + 1;
        printf("Case %ld: %lu\n", k, state);
    }
    return 0;
}
