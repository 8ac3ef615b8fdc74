"""Check that a peer wrote the rows that pimbridge did, in any order and however it quotes."""

from tests.benchmarks.feed_duckdb import FILES, connect


def _rows(path, has_header):
    dialect = """delim = ',', quote = '"', escape = '"', all_varchar = true"""
    return f"read_csv('{path}', header = {has_header}, {dialect})"


def checksums(folder, has_header):
    """Each file's number of rows, and the sum of their hashes."""
    db = connect()
    return {
        name: db.sql(
            f"SELECT count(*), sum(hash(*COLUMNS(*))) FROM {_rows(folder / name, has_header)}"
        ).fetchall()[0]
        for name in FILES
    }


def require(expected, ours, theirs):
    """`expected` is the checksums of the folder `ours`. A failure shows rows that differ."""
    for name, found in checksums(theirs, has_header=False).items():
        if found != expected[name]:
            left, right = f"FROM {_rows(ours / name, True)}", f"FROM {_rows(theirs / name, False)}"
            only = [
                connect().sql(f"({a} EXCEPT ALL {b}) LIMIT 3").fetchall()
                for a, b in ((left, right), (right, left))
            ]
            raise RuntimeError(f"{name} differs.\nOnly ours: {only[0]}\nOnly theirs: {only[1]}")
