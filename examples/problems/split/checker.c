// A checker in testlib's protocol: INPUT OUTPUT ANSWER.
#include <stdio.h>

static int refuse(const char *reason) {
    fprintf(stderr, "wrong answer %s\n", reason);
    return 1;
}

int main(int count, char **arguments) {
    FILE *input = count > 2 ? fopen(arguments[1], "r") : NULL;
    FILE *output = count > 2 ? fopen(arguments[2], "r") : NULL;
    long long n, a, b;
    char extra;
    if (!input || !output || fscanf(input, "%lld", &n) != 1) return 3;
    if (fscanf(output, "%lld %lld %c", &a, &b, &extra) != 2) return refuse("not two integers");
    if (a < 1 || b < 1) return refuse("a part is not positive");
    if (a != n - b) return refuse("the sum is not n");
    fputs("ok\n", stderr);
}
