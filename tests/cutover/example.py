"""Write an invented export and a Heiler set for it: FOLDER/export and FOLDER/heiler."""

import argparse
from pathlib import Path

from tests.cutover import european, shop

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    shop.write_export(given.folder / "export", given.seed)
    european.write_set(given.folder / "export", given.folder / "heiler", given.seed, stale=0)
