// SGU 125. The largest armies have clue 0: lift some of those cells off, and go on one level down.
#include <bitset>
#include <cstdio>
#include <cstdlib>

int n, all, clue[9], neighbours[9], army[9];
bool tried[1 << 9];

// Gives armies up to `level` to the cells that are not in the set `lifted`.
bool peel(int lifted, int level) {
    if (lifted == all) return true;
    if (tried[lifted]) return false;
    tried[lifted] = true;
    int ready = 0;
    for (int a = 0; a < n * n; a++)
        if (clue[a] == (int)std::bitset<9>(neighbours[a] & lifted).count()) ready |= 1 << a;
    ready &= ~lifted;
    for (int top = ready; top != 0; top = (top - 1) & ready) {
        if (!peel(lifted | top, level - 1)) continue;
        for (int a = 0; a < n * n; a++)
            if (top >> a & 1) army[a] = level;
        return true;
    }
    return false;
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    all = (1 << n * n) - 1;
    for (int a = 0; a < n * n; a++) {
        if (scanf("%d", &clue[a]) != 1) return 1;
        for (int b = 0; b < n * n; b++)
            if (abs(a / n - b / n) + abs(a % n - b % n) == 1) neighbours[a] |= 1 << b;
    }
    if (!peel(0, 9)) {
        puts("NO SOLUTION");
        return 0;
    }
    for (int a = 0; a < n * n; a++) printf("%d%c", army[a], a % n == n - 1 ? '\n' : ' ');
}
