"""What the reference says of one language, and how that is written as Markdown."""

import posixpath
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from pygments import highlight  # type: ignore[import]
from pygments.formatters import HtmlFormatter  # type: ignore[import]
from pygments.lexers import get_lexer_by_name  # type: ignore[import]

CODE_WIDTH = 80  # the characters that fit the manual's column


@dataclass
class Entry:
    """A function, method or type. Overloads follow each other as entries of the same name."""

    name: str
    code: str
    comment: str
    needs_comment: bool = False
    members: list["Entry"] = field(default_factory=list)


@dataclass
class Section:
    title: str
    entries: list[Entry]
    introduction: str = ""


@dataclass
class Page:
    """`path` has no extension. A path with no folder, such as `python`, continues that introduction."""

    path: str
    sections: list[Section]
    title: str = ""

    def entries(self) -> Iterator[Entry]:
        for section in self.sections:
            for entry in section.entries:
                yield entry
                yield from entry.members


def signature(start: str, parameters: list[str], end: str) -> str:
    """On one line if it fits, and otherwise with a line for each parameter."""
    one_line = f"{start}({', '.join(parameters)}){end}"
    if len(one_line) <= CODE_WIDTH or not parameters:
        return one_line
    return f"{start}(\n    " + ",\n    ".join(parameters) + f"\n){end}"


def with_fields(start: str, fields: list[tuple[str, str]]) -> str:
    """A struct or an interface in braces, from the code and the comment of each field."""
    lines = []
    for code, comment in fields:
        if comment and len(f"  {code}  // {comment}") <= CODE_WIDTH and "\n" not in comment:
            lines.append(f"  {code}  // {comment}")
        else:
            lines += textwrap.wrap(comment, CODE_WIDTH, initial_indent="  // ", subsequent_indent="  // ")
            lines.append(f"  {code}")
    return "\n".join([f"{start} {{", *lines, "}"]) if fields else start


def escaped(text: str) -> str:
    """Plain text as Markdown, in which only backticks keep their meaning."""
    parts = re.split(r"(`[^`]*`)", text)
    parts[::2] = [re.sub(r"[\\*_$\[{]|^[#>]", r"\\\g<0>", part).replace("<", "&lt;") for part in parts[::2]]
    return "".join(parts)


def prose(comment: str) -> str:
    """A comment as Markdown. Its indented lines, such as formulas, and its Python sessions become code."""
    blocks = []
    for block in re.split(r"\n\n+", comment.strip("\n")):
        if block.startswith((" ", ">>>")):
            blocks.append(f"```\n{textwrap.dedent(block)}\n```")
        else:
            blocks.append(escaped(block))
    return "\n\n".join(blocks)


def anchor(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name.replace("::", "."))


def declaration(entry: Entry, language: str, links: dict[str, str]) -> str:
    """Highlighted code, in which the name of each other type links to its entry."""
    def linked(word: re.Match[str]) -> str:
        name = word[0]
        return f'<a href="{links[name]}">{name}</a>' if name in links and name != entry.name else name

    code = highlight(entry.code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    code = re.sub(r"(?<=>)[A-Z]\w*(?=<)", linked, code)
    return f'<div class="highlight declaration"><pre><code>{code.rstrip()}</code></pre></div>'


def markdown(page: Page, pages: list[Page], language: str) -> str:
    """One of a language's `pages`."""
    links = {
        entry.name: f"{posixpath.relpath(other.path, page.path)}/#{anchor(entry.name)}"
        for other in pages for entry in other.entries()
    }
    blocks = [f"# {page.title}"] if page.title else []
    anchored = set()

    def add(entries: list[Entry], hashes: str) -> None:
        for name, overloads in groupby(entries, key=lambda entry: entry.name):
            # If a name comes again further down the page, MkDocs numbers its anchor.
            identifier = "" if name in anchored else f"#{anchor(name)}"
            anchored.add(name)
            blocks.append(f"{hashes} {escaped(name)} {{: .entry {identifier} }}")
            for entry in overloads:
                blocks.extend([declaration(entry, language, links), entry.comment])
                add(entry.members, f"{hashes}#")

    for section in page.sections:
        blocks += [f"## {section.title}", section.introduction]
        add(section.entries, "###")
    return "\n\n".join(filter(None, blocks)) + "\n"
