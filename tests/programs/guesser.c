// Guesses a number from 1 to 100 by halving. FLAW, a macro or the first argument, names its fault.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef FLAW
#define FLAW (count > 1 ? arguments[1] : "")
#endif

int main(int count, char **arguments) {
    const char *flaw = FLAW;
#define HAS(name) (strcmp(flaw, name) == 0)
    while (HAS("floods")) puts("50 50 50 50 50 50 50 50");
    if (HAS("quits")) return 0;
    if (HAS("crashes")) return 9;
    int low = 1, high = HAS("short") ? 90 : 100;
    char reply[16];
    for (;;) {
        int middle = HAS("linear") ? low : (low + high) / 2;
        // Wine's printf would flush at the line end.
        char guess[16];
        fwrite(guess, 1, sprintf(guess, "%d\n", middle), stdout);
        if (!HAS("unflushed")) fflush(stdout);
        if (scanf("%15s", reply) != 1 || strcmp(reply, "enough") == 0) break;
        if (strcmp(reply, "right") == 0) return HAS("late") ? 9 : 0;
        if (strcmp(reply, "more") == 0) low = middle + 1; else high = middle - 1;
    }
    for (volatile int spins = HAS("linear"); spins;) {}
    return 9;
}
