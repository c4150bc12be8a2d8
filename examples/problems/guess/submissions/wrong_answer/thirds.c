// Cuts off a third, which can take more than seven guesses.
#include <stdio.h>

int main(void) {
    int low = 1, high = 100;
    char reply[8] = "";
    while (reply[0] != 'r' && reply[0] != 'e') {
        int guess = low + (high - low) / 3;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%7s", reply) != 1) return 0;
        if (reply[0] == 'm') low = guess + 1;
        if (reply[0] == 'l') high = guess - 1;
    }
}
