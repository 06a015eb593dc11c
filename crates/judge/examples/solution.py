"""SGU 125. The largest armies have clue 0: lift some of those cells off, and go on one level down."""
import sys
from functools import lru_cache

n, *clues = map(int, sys.stdin.read().split())
cells = range(n * n)
near = [[b for b in cells if abs(a // n - b // n) + abs(a % n - b % n) == 1] for a in cells]


@lru_cache(None)
def peel(lifted):
    """Levels for the other cells, from the top, given the cells above them. None if there are none."""
    if len(lifted) == n * n:
        return []
    ready = [a for a in cells if a not in lifted and clues[a] == len(lifted.intersection(near[a]))]
    for choice in range(1, 1 << len(ready)):
        level = frozenset(a for i, a in enumerate(ready) if choice >> i & 1)
        rest = peel(lifted | level)
        if rest is not None:
            return [level] + rest
    return None


levels = peel(frozenset())
if levels is None:
    print("NO SOLUTION")
else:
    army = {a: 9 - depth for depth, level in enumerate(levels) for a in level}
    for row in range(n):
        print(*(army[row * n + column] for column in range(n)))
