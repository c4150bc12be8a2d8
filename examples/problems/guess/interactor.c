// An interactor in testlib's protocol: INPUT OUTPUT ANSWER.
#include <stdio.h>

int main(int count, char **arguments) {
    FILE *input = count > 1 ? fopen(arguments[1], "r") : NULL;
    int secret, guess;
    if (!input || fscanf(input, "%d", &secret) != 1) return 3;
    for (int left = 6; left >= 0 && scanf("%d", &guess) == 1; left--) {
        puts(guess == secret ? "right" : left == 0 ? "enough" : guess < secret ? "more" : "less");
        fflush(stdout);
        if (guess == secret) return 0;
    }
    fputs("wrong answer the secret was not found\n", stderr);
    return 1;
}
