"""Write homework on freshly drawn numbers, with its keys."""

import argparse
from pathlib import Path

from booktools.homework import sets
from booktools.homework.roster import read_roster

USAGE = """make homework SET=week2 ROSTER=class.csv CHAPTERS=2,3
       make homework SEED=n"""

parser = argparse.ArgumentParser(usage=USAGE, description=__doc__)
parser.add_argument("seed", nargs="?", type=int, help="gives one set of ten problems for everybody")
parser.add_argument("--set", help="the name of a set for a class")
parser.add_argument("--roster", help="a CSV file with the columns id and name")
parser.add_argument("--chapters", default="", help="such as 2,3 or 2-4; by default all")
given = parser.parse_args()

if given.seed is None and given.set and given.roster:
    folder, roster = sets.folder_of(given.set), Path(given.roster).expanduser()
    sets.check_private(roster)
    students, chosen = read_roster(roster), sets.choose(given.chapters)
    sets.write_class(folder, students, chosen)
    print(f"Wrote {len(students)} handouts of {len(chosen)} problems in {folder / 'handouts'}")
    print("Give each student their own. Keep the rest of the folder: it is needed for marking.")
elif given.seed is None or given.seed < 0 or given.set or given.roster or given.chapters:
    parser.error("give SET and ROSTER, or else only a SEED, which is a whole number from 0 up")
else:
    sets.write_one(sets.FOLDER / str(given.seed), given.seed)
    print(f"Wrote homework.ipynb and answer-key.ipynb in homework/{given.seed}/")
    print("Hand out homework.ipynb alone: the folder's name is the seed, which gives the key.")
