/* For `cases: pause line`: sleeps for so many seconds, and prints the line with a label. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    static char line[1 << 16];
    for (long k = 1; fgets(line, sizeof line, stdin); k++) {
        if (atoi(line) > 0) sleep(atoi(line));
        printf("Case #%ld: %s", k, line);
    }
    return 0;
}
