"""The formats that contests use most, beside a validator written by hand in C++ for each."""

import statistics

from bench import ROOT, Bench, gigabytes_a_second, on_kernel, ratio, reading, table

MEGABYTES = 100


def formats() -> dict[str, str]:
    lines = (ROOT / "scripts/baselines/everyday.tsv").read_text().splitlines()[1:]
    return dict(line.split("\t") for line in lines)


def headline(bench: Bench) -> str:
    rows = []
    all_ratios = []
    for name, layout in formats().items():
        path = bench.saved(name, [bench.built("everyday_write"), name, "1", str(MEGABYTES)])
        crlf = bench.saved("crlf", ["sed", "s/$/\r/", path])
        validate = bench.ours("validate", layout)
        by_hand, *ours = bench.race(
            path,
            [bench.built("everyday_check"), name],
            validate,
            [*validate, "-j1"],
            on_kernel("avx2", validate),
            on_kernel("portable", validate),
            reading(crlf, [*validate, "--loose"]),
        )
        ratios = [ratio(by_hand, times) for times in ours]
        all_ratios.append(ratios)
        rows.append([name, f"{gigabytes_a_second(path, ours[0]):.2f}", *(f"{each:.1f}×" for each in ratios)])
        crlf.unlink()
        path.unlink()
    means = [statistics.geometric_mean(column) for column in zip(*all_ratios, strict=True)]
    rows.append(["**Geometric mean**", "", *(f"**{mean:.1f}×**" for mean in means)])
    header = ["Format", "GB/s", "Against the C++", "On one thread", "With AVX2", "With the portable kernel"]
    return table([*header, "With CRLF and `--loose`"], rows)
