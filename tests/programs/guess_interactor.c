// Allows seven guesses. With KATTIS defined it follows that protocol, and otherwise testlib's.
// The secret 13 makes it crash, if FRAIL is defined, and so does the end of its input.
#include <stdio.h>
#include <stdlib.h>

static char **arguments;

static void finish(int is_right, const char *message) {
#ifdef KATTIS
    char path[4096];
    snprintf(path, sizeof path, "%sjudgemessage.txt", arguments[3]);
    fputs(message, fopen(path, "w"));
    exit(is_right ? 42 : 43);
#else
    fprintf(stderr, "%s %s\n", is_right ? "ok" : "wrong answer", message);
    exit(!is_right);
#endif
}

int main(int count, char **given) {
    arguments = given;
    int secret, guess;
    if (count < 4 || fscanf(fopen(arguments[1], "r"), "%d", &secret) != 1) return 3;
    for (int guesses = 1; guesses <= 7; guesses++) {
        int has_guess = scanf("%d", &guess) == 1;
#ifdef FRAIL
        if (!has_guess || secret == 13) abort();
#endif
        if (!has_guess) finish(0, "no guess");
        puts(guess == secret ? "right" : guesses == 7 ? "enough" : guess < secret ? "more" : "less");
        fflush(stdout);
        if (guess != secret) continue;
#ifndef KATTIS
        fprintf(fopen(arguments[2], "w"), "%d guesses\n", guesses);
#endif
        finish(1, "found");
    }
    finish(0, "too many guesses");
}
