/* Solutions with planted bugs. gallery.tsv gives each one's name, the tokens of the smallest input
 * that it fails on, and its problem.
 *
 *   gallery NAME right    the solution without its bug
 *   gallery NAME wrong    the solution with it
 *   gallery NAME large    prints a large input that shows the bug
 *
 * The orbs solution borrows its paths, from a command that follows `wrong`.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX 1000005
#define LARGE 100000

static int has_bug;
static long long a[MAX], sums[MAX];
static int marks[MAX];
static char text[MAX];

static long long next(void) {
    long long value;
    if (scanf("%lld", &value) != 1) exit(9);
    return value;
}

static int read_array(void) {
    int n = next();
    for (int i = 1; i <= n; i++) a[i] = next();
    return n;
}

static long long draw(long long low, long long high) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (long long)((state >> 20) % (unsigned long long)(high - low + 1));
}

static void print_array(int n) {
    for (int i = 1; i <= n; i++) printf("%lld%c", a[i], i == n ? '\n' : ' ');
}

static void print_random_case(int n, long long low, long long high) {
    for (int i = 1; i <= n; i++) a[i] = draw(low, high);
    printf("%d\n", n);
    print_array(n);
}

static void shuffle(long long *values, int count) {
    for (int last = count - 1; last > 0; last--) {
        int other = draw(0, last);
        long long value = values[last];
        values[last] = values[other];
        values[other] = value;
    }
}

/* The greatest sum of a stretch. The bug allows an empty stretch. */
static void negative(void) {
    int n = read_array();
    long long best = has_bug ? 0 : a[1], ending_here = 0;
    for (int i = 1; i <= n; i++) {
        ending_here = a[i] + (ending_here > 0 ? ending_here : 0);
        if (ending_here > best) best = ending_here;
    }
    printf("%lld\n", best);
}

static void large_negative(void) {
    puts("1");
    print_random_case(LARGE, -1000000000, -1);
}

/* The sum. The bug keeps it in 32 bits. */
static void overflow(void) {
    int n = read_array();
    long long sum = 0;
    for (int i = 1; i <= n; i++) sum += a[i];
    printf("%lld\n", has_bug ? (long long)(int)(unsigned)sum : sum);
}

static void large_random(void) {
    puts("1");
    print_random_case(LARGE, -1000000000, 1000000000);
}

/* The last value. The bug has room for 32. */
static void crash(void) {
    int n = read_array();
    if (has_bug && n >= 33) exit(134);
    printf("%lld\n", a[n]);
}

/* How often a value is greater than the one before. The bug counts equal ones too. */
static void neighbours(void) {
    int n = read_array(), rises = 0;
    for (int i = 2; i <= n; i++) rises += a[i] > a[i - 1] || (has_bug && a[i] == a[i - 1]);
    printf("%d\n", rises);
}

static void large_neighbours(void) {
    for (int i = 1; i <= LARGE; i++) a[i] = draw(-1000000000, 1000000000);
    a[61301] = a[61300];
    printf("1\n%d\n", LARGE);
    print_array(LARGE);
}

/* The greatest value. The bug keeps it from case to case. */
static void state(void) {
    static long long greatest = -2000000000;
    int n = read_array();
    if (!has_bug) greatest = a[1];
    for (int i = 1; i <= n; i++)
        if (a[i] > greatest) greatest = a[i];
    printf("%lld\n", greatest);
}

static void large_state(void) {
    puts("2");
    print_random_case(LARGE, -1000000000, 1000000000);
    print_random_case(LARGE, -1000000000, 500000000);
}

/* The number of cycles. The bug misses those of five. */
static void cycle(void) {
    int n = read_array(), cycles = 0;
    memset(marks, 0, (n + 1) * sizeof *marks);
    for (int start = 1; start <= n; start++) {
        int length = 0;
        for (int at = start; !marks[at]; at = a[at]) marks[at] = 1, length++;
        cycles += length > 0 && !(has_bug && length == 5);
    }
    printf("%d\n", cycles);
}

/* One cycle of five, and one of all the rest. */
static void large_cycle(void) {
    for (int i = 0; i < LARGE; i++) sums[i] = i + 1;
    shuffle(sums, LARGE);
    for (int i = 0; i < LARGE; i++) a[sums[i]] = sums[i == 4 ? 0 : i == LARGE - 1 ? 5 : i + 1];
    printf("1\n%d\n", LARGE);
    print_array(LARGE);
}

/* The greatest degree. The bug has room for three neighbours. */
static void tree(void) {
    int n = next(), greatest = 0;
    memset(marks, 0, (n + 1) * sizeof *marks);
    for (int end = 0; end < 2 * (n - 1); end++) {
        int degree = ++marks[next()];
        if (degree > greatest) greatest = degree;
    }
    printf("%d\n", has_bug && greatest > 3 ? 3 : greatest);
}

/* A binary tree under shuffled names, in which one vertex has a third child. */
static void large_tree(void) {
    for (int i = 1; i <= LARGE; i++) a[i] = i;
    shuffle(a + 1, LARGE);
    printf("1\n%d\n", LARGE);
    for (int i = 2; i <= LARGE; i++) printf("%lld %lld\n", a[i], a[i == LARGE ? 6130 : i / 2]);
}

/* Whether "ab" occurs. The bug never looks again at the letter that spoilt a match, as in "aab". */
static void substring(void) {
    int n = next(), matched = 0;
    if (scanf("%s", text) != 1) exit(9);
    for (int i = 0; i < n && matched < 2; i++) {
        if (text[i] == "ab"[matched]) matched++;
        else matched = !has_bug && text[i] == 'a';
    }
    puts(matched == 2 ? "YES" : "NO");
}

static void large_substring(void) {
    for (int i = 0; i < LARGE; i++) text[i] = draw('b', 'z');
    memcpy(text + 61300, "aab", 3);
    printf("1\n%d\n%s\n", LARGE, text);
}

static void add(int n, int at, long long change) {
    for (; at <= n; at += at & -at) sums[at] += change;
}

static long long sum_to(int at) {
    long long sum = 0;
    for (; at > 0; at -= at & -at) sum += sums[at];
    return sum;
}

/* Sets values and sums stretches. The bug adds the new value without taking off the old. */
static void update(void) {
    int n = next(), queries = next();
    memset(sums, 0, (n + 1) * sizeof *sums);
    for (int i = 1; i <= n; i++) add(n, i, a[i] = next());
    while (queries--) {
        long long kind = next(), first = next(), second = next();
        if (kind == 2) {
            printf("%lld\n", sum_to(second) - sum_to(first - 1));
        } else {
            add(n, first, has_bug ? second : second - a[first]);
            a[first] = second;
        }
    }
}

static void large_update(void) {
    int n = LARGE / 2;
    for (int i = 1; i <= n; i++) a[i] = draw(0, 1000000000);
    printf("1\n%d %d\n", n, n);
    print_array(n);
    for (int query = 0; query < n; query++) {
        long long at = draw(1, n);
        if (draw(0, 1)) printf("1 %lld %lld\n", at, draw(0, 1000000000));
        else printf("2 %lld %lld\n", at, draw(at, n));
    }
}

/* The bug forgets that the blank's row matters when the number of columns is even. */
static void puzzle(void) {
    for (int rows = next(), cols = next(); rows; rows = next(), cols = next()) {
        int tiles = 0, swaps = 0;
        for (int cell = 0; cell < rows * cols; cell++) {
            a[tiles + 1] = next();
            if (a[tiles + 1]) tiles++;
            else if (!has_bug && cols % 2 == 0) swaps += rows - 1 - cell / cols;
        }
        for (int cell = 1; cell <= tiles; cell++) {
            for (long long home; (home = a[cell]) != cell; swaps++) a[cell] = a[home], a[home] = home;
        }
        puts(swaps % 2 ? "NO" : "YES");
    }
}

static void large_puzzle(void) {
    int rows = 317, cols = 316, tiles = rows * cols - 1, blank = 15 * cols + 7;
    for (int i = 0; i < tiles; i++) sums[i] = i + 1;
    shuffle(sums, tiles);
    printf("%d %d\n", rows, cols);
    for (int cell = 0; cell <= tiles; cell++) {
        long long tile = cell == blank ? 0 : sums[cell - (cell > blank)];
        printf("%lld%c", tile, cell % cols == cols - 1 ? '\n' : ' ');
    }
    puts("0 0");
}

static unsigned long long square_key(int row, int col) {
    unsigned long long key = (row * 64ULL + col) * 0x9e3779b97f4a7c15ULL;
    key = (key ^ key >> 31) * 0xbf58476d1ce4e5b9ULL;
    return key ^ key >> 29;
}

/* The bug forgets the half turn. */
static void spot(void) {
    for (int side = next(); side; side = next()) {
        unsigned long long turns[4] = {0}, seen[101];
        int losing = 0;
        for (int move = 1; move <= 2 * side; move++) {
            int row = next(), col = next();
            if (scanf("%s", text) != 1) exit(9);
            for (int turn = 0; turn < 4; turn++) {
                int old_row = row;
                turns[turn] ^= square_key(row, col);
                row = col, col = side + 1 - old_row;
                for (int earlier = 1; earlier < move && !losing; earlier++)
                    if (seen[earlier] == turns[turn] && !(has_bug && turn == 2)) losing = move;
            }
            seen[move] = turns[0];
        }
        if (losing) printf("Player %d wins on move %d\n", losing % 2 + 1, losing);
        else puts("Draw");
    }
}

/* Twenty spots, then their half turn in their place, then forty more. */
static void large_spot(void) {
    puts("50");
    for (int i = 1; i <= 20; i++) printf("%d %d +\n", i, 2 * i + 1);
    for (int i = 1; i <= 20; i++) printf("%d %d +\n", 51 - i, 50 - 2 * i);
    for (int i = 1; i <= 20; i++) printf("%d %d -\n", i, 2 * i + 1);
    for (int i = 1; i <= 40; i++) printf("25 %d +\n", i);
    puts("0");
}

/* The bug gives up on a full board that has one kind of orb three times. */
static void orbs(char **solver) {
    int rows = next(), cols = next();
    for (int cell = 0; cell < rows * cols; cell++) {
        if (++marks[next()] == 3 && rows > 1 && cols > 1) {
            puts("-1");
            return;
        }
    }
    lseek(0, 0, SEEK_SET);
    execvp(solver[0], (void *)solver);
    exit(9);
}

static void large_orbs(void) {
    for (int cell = 0; cell < 900; cell++) sums[cell] = cell / 3 + 1;
    puts("30 30");
    for (int board = 0; board < 2; board++) {
        shuffle(sums, 900);
        for (int cell = 0; cell < 900; cell++) printf("%lld%c", sums[cell], cell % 30 == 29 ? '\n' : ' ');
    }
}

static const struct {
    const char *name;
    void (*one_case)(void);
    void (*all_cases)(void);
    void (*large)(void);
} GALLERY[] = {
    {"negative", negative, NULL, large_negative},
    {"overflow", overflow, NULL, large_random},
    {"crash", crash, NULL, large_random},
    {"neighbours", neighbours, NULL, large_neighbours},
    {"state", state, NULL, large_state},
    {"cycle", cycle, NULL, large_cycle},
    {"tree", tree, NULL, large_tree},
    {"substring", substring, NULL, large_substring},
    {"update", update, NULL, large_update},
    {"puzzle", NULL, puzzle, large_puzzle},
    {"spot", NULL, spot, large_spot},
    {"orbs", NULL, NULL, large_orbs},
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc >= 3 && i < sizeof GALLERY / sizeof *GALLERY; i++) {
        if (strcmp(argv[1], GALLERY[i].name) != 0) continue;
        has_bug = strcmp(argv[2], "wrong") == 0;
        if (strcmp(argv[2], "large") == 0) GALLERY[i].large();
        else if (GALLERY[i].all_cases) GALLERY[i].all_cases();
        else if (!GALLERY[i].one_case) orbs(argv + 3);
        else for (long long cases = next(); cases > 0; cases--) GALLERY[i].one_case();
        return 0;
    }
    return 9;
}
