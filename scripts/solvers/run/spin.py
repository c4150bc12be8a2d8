"""For `t cases: steps`: each case takes as long as its number says."""


def spin(steps: int) -> int:
    state = 1
    for _ in range(steps):
        state = (state * 48271 + 1) % 2147483647
    return state


for case in range(1, int(input()) + 1):
    print(f"Case #{case}: {spin(int(input()))}")
