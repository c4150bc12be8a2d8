// Tries every stretch.
#include <stdio.h>

static long long a[200000];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%lld", &a[i]) != 1) return 1;
    }
    long long best = a[0];
    for (int start = 0; start < n; start++) {
        long long sum = 0;
        for (int end = start; end < n; end++) {
            sum += a[end];
            if (sum > best) best = sum;
        }
    }
    printf("%lld\n", best);
}
