/* For `t cases: a b`: as little work as a labelled case can be. */
#include <stdio.h>

int main(void) {
    int cases, a, b;
    if (scanf("%d", &cases) != 1) return 1;
    for (int k = 1; k <= cases; k++) {
        if (scanf("%d %d", &a, &b) != 2) return 1;
        printf("Case #%d: %d\n", k, a + b);
    }
    return 0;
}
