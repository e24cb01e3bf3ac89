#!/usr/bin/env python3
"""Fails if a program's file is outside that program's namespace, or if two files define a type of one name.

The tests link all the programs together. Two types of one name are undefined behaviour there, and neither the compiler nor
the linker reports it. This reads files as clang-format lays them out.
"""
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent
# The longest prefix decides. The computer is a library of several programs, as `common/` is.
NAMESPACES = {"client/": "ttt::client", "client/gateway/": "ttt::gateway", "server/": "ttt::server", "server/ai/": "ttt",
              "server/ai/gomocup/": "ttt::pbrain", "server/ai/training/": "ttt::training"}


def types_in(text: str) -> Iterator[str]:
    """The full names of the types that other files could see."""
    scopes: list[str] = []
    for line in text.splitlines():
        if opened := re.fullmatch(r"namespace ([\w:]*) ?\{", line):
            scopes.append(opened[1])
        elif line.startswith("}  // namespace"):
            scopes.pop()
        elif (found := re.match(r"(?:class|struct|union|enum class|enum) ([\w:]+)(?: final)? [{:]", line)) and all(scopes):
            yield "::".join(scopes + [found[1]])


def faults_in(root: Path) -> Iterator[str]:
    files_of_type = defaultdict(list)
    for folder in ("common", "protocol", "server", "client", "tests"):
        for path in sorted((root / folder).rglob("*.[ch]pp")):
            name, text = path.relative_to(root).as_posix(), path.read_text()
            wanted = NAMESPACES.get(max((prefix for prefix in NAMESPACES if name.startswith(prefix)), key=len, default=""), "ttt")
            for namespace in re.findall(r"^namespace (ttt[\w:]*) \{", text, re.MULTILINE):
                if not (namespace + "::").startswith(wanted + "::"):
                    yield f"{name} opens {namespace}, and belongs in {wanted}"
            for type_name in types_in(text):
                files_of_type[type_name].append(name)
    for type_name, files in files_of_type.items():
        if len(files) > 1:
            yield f"{type_name} is defined in {' and '.join(files)}"


if __name__ == "__main__":
    sys.exit("\n".join(faults_in(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT)) or None)
