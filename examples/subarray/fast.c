// The greatest sum of a non-empty run of each array, in one pass. It has a bug, for `stress` to find.
#include <stdio.h>

int main(void) {
    int cases, n;
    if (scanf("%d", &cases) != 1) return 1;
    for (int k = 1; k <= cases && scanf("%d", &n) == 1; k++) {
        long long best = 0, ending_here = 0, value;
        while (n-- > 0 && scanf("%lld", &value) == 1) {
            ending_here = value + (ending_here > 0 ? ending_here : 0);
            if (ending_here > best) best = ending_here;
        }
        printf("Case #%d: %lld\n", k, best);
    }
}
