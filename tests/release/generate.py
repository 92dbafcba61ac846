"""Writes `interface.json` and `counts.json` from the installed paiju, which must be a release.

    git worktree add ../released TAG
    python3 -m venv ../released/.venv && ../released/.venv/bin/pip install ../released
    cd tests && ../../released/.venv/bin/python -m release.generate

A count that is already pinned is kept, so a new case costs only its own run. Never generate these files from
the working tree to make a test pass: they would then say nothing about the release.
"""

import json

from release import counts, interface


def write(path, table):
    lines = [f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in table.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")


def main():
    write(interface.PINNED, interface.describe())
    pinned = json.loads(counts.PINNED.read_text("utf-8")) if counts.PINNED.exists() else {}
    write(counts.PINNED, {name: pinned.get(name) or count() for name, count in counts.COUNTS.items()})


if __name__ == "__main__":
    main()
