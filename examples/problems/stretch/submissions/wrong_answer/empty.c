// Forgets that a stretch cannot be empty.
#include <stdio.h>

int main(void) {
    int n;
    long long next, sum = 0, best = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- && scanf("%lld", &next) == 1) {
        sum = next + (sum > 0 ? sum : 0);
        if (sum > best) best = sum;
    }
    printf("%lld\n", best);
}
