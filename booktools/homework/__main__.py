"""Write a homework notebook on freshly drawn numbers, and its answer key."""

import argparse

from booktools.homework.notebooks import write
from booktools.paths import ROOT

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage="make homework SEED=n", description=__doc__)
    parser.add_argument("SEED", type=int, help="a whole number; the same seed gives the same set")
    seed = parser.parse_args().SEED
    if seed < 0:
        parser.error("SEED must not be negative")
    write(seed, ROOT / "homework" / str(seed))
    print(f"Wrote homework.ipynb and answer-key.ipynb in homework/{seed}/")
    print("Hand out homework.ipynb alone: the folder's name is the seed, which gives the key.")
