// Keeps every pattern made so far as its set of spots, and looks up all four rotations of the newest.
#include <iostream>
#include <set>
#include <utility>

using Pattern = std::set<std::pair<int, int>>;

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int side;
    while (std::cin >> side && side != 0) {
        std::set<Pattern> seen;
        Pattern rotations[4];
        int losing = 0;
        for (int move = 1; move <= 2 * side; move++) {
            std::pair<int, int> cell;
            char sign;
            std::cin >> cell.first >> cell.second >> sign;
            if (losing != 0) continue;
            for (Pattern& pattern : rotations) {
                if (sign == '+') pattern.insert(cell);
                else pattern.erase(cell);
                cell = std::make_pair(cell.second, side + 1 - cell.first);
            }
            for (const Pattern& pattern : rotations) {
                if (seen.count(pattern)) losing = move;
            }
            seen.insert(rotations[0]);
        }
        if (losing == 0) std::cout << "Draw\n";
        else std::cout << "Player " << losing % 2 + 1 << " wins on move " << losing << '\n';
    }
}
