// A move swaps two cells and takes the blank one step, so a board can be solved exactly when
// the swaps that sort it and the blank's distance from home have the same parity.
#include <iostream>
#include <utility>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int rows, cols;
    while (std::cin >> rows >> cols && rows != 0) {
        const int cells = rows * cols;
        std::vector<int> home(cells);
        int total = 0;
        for (int cell = 0; cell < cells; cell++) {
            int tile;
            std::cin >> tile;
            home[cell] = tile == 0 ? cells - 1 : tile - 1;
            if (tile == 0) total += (rows - 1 - cell / cols) + (cols - 1 - cell % cols);
        }
        for (int cell = 0; cell < cells; cell++) {
            for (; home[cell] != cell; total++) std::swap(home[cell], home[home[cell]]);
        }
        std::cout << (total % 2 == 0 ? "YES\n" : "NO\n");
    }
}
