// The finger carries the orb that belongs in the last cell. The other cells are filled one at a
// time and then left alone: row by row, and the last two rows column by column.
#include <algorithm>
#include <iostream>
#include <vector>

int rows, cols;
std::vector<int> board, target, path;
std::vector<bool> finished;

void step(int cell) {
    std::swap(board[path.back()], board[cell]);
    path.push_back(cell);
}

// The cells after `from` on a shortest way to `to` that avoids finished cells and `avoided`.
std::vector<int> way(int from, int to, int avoided) {
    std::vector<int> next(rows * cols, -1), queue{to}, cells;
    next[to] = to;
    for (size_t head = 0; head < queue.size() && next[from] < 0; head++) {
        const int row = queue[head] / cols, col = queue[head] % cols;
        for (int r = std::max(row - 1, 0); r <= std::min(row + 1, rows - 1); r++) {
            for (int c = std::max(col - 1, 0); c <= std::min(col + 1, cols - 1); c++) {
                const int cell = r * cols + c;
                if (next[cell] >= 0 || finished[cell] || cell == avoided) continue;
                next[cell] = queue[head];
                queue.push_back(cell);
            }
        }
    }
    while (from != to) cells.push_back(from = next[from]);
    return cells;
}

void fill(int goal) {
    int orb = 0;
    while (finished[orb] || orb == path.back() || board[orb] != target[goal]) orb++;
    for (int cell : way(orb, goal, -1)) {
        for (int detour : way(path.back(), cell, orb)) step(detour);
        step(orb);
        orb = cell;
    }
    finished[goal] = true;
}

bool solve_board() {
    if (!std::is_permutation(board.begin(), board.end(), target.begin())) return false;
    finished.assign(rows * cols, false);
    path = {int(std::find(board.begin(), board.end(), target.back()) - board.begin())};
    const int last_two = (rows - 2) * cols;
    for (int cell = 0; cell < last_two; cell++) fill(cell);
    for (int col = 0; col < cols; col++) {
        fill(last_two + col);
        if (col + 1 < cols) fill(last_two + cols + col);
    }
    return true;
}

// On a line, a path only carries one orb to another place.
bool solve_line() {
    const std::vector<int> start = board;
    for (int from = 0; from < rows * cols; from++) {
        for (int direction : {-1, 1}) {
            board = start;
            path = {from};
            for (int cell = from + direction; cell >= 0 && cell < rows * cols; cell += direction) {
                step(cell);
                if (board == target) return true;
            }
        }
    }
    return false;
}

int main() {
    std::cin >> rows >> cols;
    board.resize(rows * cols);
    target.resize(rows * cols);
    for (int& orb : board) std::cin >> orb;
    for (int& orb : target) std::cin >> orb;
    if (!(rows == 1 || cols == 1 ? solve_line() : solve_board())) {
        std::cout << "-1\n";
        return 0;
    }
    std::cout << path.size() - 1 << '\n';
    for (int cell : path) std::cout << cell / cols + 1 << ' ' << cell % cols + 1 << '\n';
}
