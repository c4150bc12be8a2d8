// The greatest sum of a non-empty run of each array, by trying every run. Right, but quadratic.
#include <stdio.h>

static long long a[200000];

int main(void) {
    int cases, n;
    if (scanf("%d", &cases) != 1) return 1;
    for (int k = 1; k <= cases && scanf("%d", &n) == 1; k++) {
        for (int i = 0; i < n; i++)
            if (scanf("%lld", &a[i]) != 1) return 1;
        long long best = a[0];
        for (int first = 0; first < n; first++) {
            long long sum = 0;
            for (int last = first; last < n; last++) {
                sum += a[last];
                if (sum > best) best = sum;
            }
        }
        printf("Case #%d: %lld\n", k, best);
    }
}
