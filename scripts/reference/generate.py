"""Writes the reference as Markdown in build/reference/, where the manual's build finds it.

Usage: generate.py PROGRAM, from the top of the repository, with the package arcut on Python's path.
It also lists the public functions that lack a comment, in uncommented.txt, which a test reads.
"""

import sys
from pathlib import Path
from shutil import rmtree

import command_reference
import cpp_reference
import javascript_reference
import python_reference
from entries import Page, markdown

OUTPUT = Path("build/reference")


def uncommented(page: Page) -> list[str]:
    """An overload may share the comment of the one before it."""
    entries = list(page.entries())
    return [
        f"{page.path}: {entry.name}\n" for before, entry in zip([None, *entries], entries)
        if entry.needs_comment and not entry.comment and (before is None or before.name != entry.name)
    ]


def main(program: str) -> None:
    languages = {
        "cpp": cpp_reference.pages(),
        "python": python_reference.pages(),
        "typescript": javascript_reference.pages(),
        "text": command_reference.pages(program),
    }
    rmtree(OUTPUT, ignore_errors=True)
    lacking = []
    for language, pages in languages.items():
        for page in pages:
            file = OUTPUT / f"{page.path}.md"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(markdown(page, pages, language), encoding="utf-8")
            lacking += uncommented(page)
    (OUTPUT / "uncommented.txt").write_text("".join(lacking), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
