#!/usr/bin/env python3
"""Compares PostgreSQL with SQLite, in interleaved runs with the database on the same cores. Prints JSON.

From the project's root, after a build, on a quiet machine: tests/bench/backends.py
"""
import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e/support"))
from compare import BIN, measure  # noqa: E402
from postgres import Cluster  # noqa: E402


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", default="10")
    parser.add_argument("--games", type=int, default=1_000_000, help="in the archive; 0 leaves that out")
    parser.add_argument("--names", default="10000", help="who play the single rounds")
    parser.add_argument("--keep", help="a file that keeps the archive for another run, since filling it takes minutes")
    parser.add_argument("--folder", default="/var/tmp", help="on a real disk, for both databases")
    options = parser.parse_args()

    cluster = Cluster("fsync=on", parent=options.folder)
    try:
        def run(backend, *workload):
            database = ["--db", cluster.uri(cluster.new_database())] if backend == "postgres" else []
            with tempfile.TemporaryDirectory(dir=options.folder) as folder:
                command = [BIN / "ttt-load", *workload, "--seconds", options.seconds, "--folder", folder, *database]
                result = measure(backend, command)
            print(backend, json.dumps(result), file=sys.stderr)
            return result

        report = {}
        for workload in ("matches", "singles"):
            runs = [[run(backend, workload, "--names", options.names)["moves_per_s"] for backend in ("sqlite", "postgres")]
                    for _ in range(options.runs)]
            on_sqlite, on_postgres = (statistics.median(column) for column in zip(*runs))
            report[workload] = {"sqlite": on_sqlite, "postgres": on_postgres, "ratio": round(on_postgres / on_sqlite, 2),
                                "runs": runs}
        if options.games:
            size = ["--keep", options.keep or cluster.folder / "archive.db", "--games", str(options.games),
                    "--names", str(options.games // 10), "--pairs", str(max(options.games // 1000, 5))]
            report["archive"] = {backend: run(backend, "archive", *size) for backend in ("sqlite", "postgres")}
        print(json.dumps(report, indent=1))
    finally:
        cluster.close()


if __name__ == "__main__":
    main()
