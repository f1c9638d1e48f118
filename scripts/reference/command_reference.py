"""The command's reference, from its own help."""

import html
import re
import subprocess
from textwrap import dedent

from entries import Page, Section, escaped

# A term, and then its meaning after two spaces or on the lines below.
TERM = re.compile(r"^  (\S+(?: \S+)*)(.*(?:\n   +.*)*)", re.MULTILINE)


def help_of(program: str, *command: str) -> list[str]:
    """The paragraphs of the help."""
    return subprocess.check_output([program, *command, "--help"], text=True).strip().split("\n\n")


def as_code(term: str) -> str:
    """A long list of choices may wrap after each bar."""
    spaced = html.escape(term.replace(",--", ", --"))
    return f"<code>{spaced.replace('|', '|<wbr>')}</code>"


def markdown(paragraph: str) -> str:
    title, _, body = paragraph.strip("\n").partition("\n")
    if title == "Examples:":
        return f"**Examples**\n\n```sh\n{dedent(body)}\n```"
    if not title.endswith(":"):
        summary, _, usage = paragraph.partition("Usage: ")
        return escaped(summary) + (f"\n```\n{usage}\n```" if usage else "")
    terms = [
        f"{as_code(term)}\n:   {escaped(' '.join(meaning.split()))}"
        for term, meaning in TERM.findall(body)
    ]
    return "\n\n".join([f"**{escaped(title.removesuffix(':'))}**", *terms])


def pages(program: str) -> list[Page]:
    overview = help_of(program)
    listed = next(paragraph for paragraph in overview if paragraph.startswith("Commands:"))
    summary = "\n\n".join(map(markdown, overview))
    sections = []
    for command, _ in TERM.findall(listed):
        summary = summary.replace(f"{as_code(command)}\n:", f"[`{command}`](#arcut-{command})\n:")
        paragraphs = map(markdown, help_of(program, command))
        sections.append(Section(f"arcut {command}", [], "\n\n".join(paragraphs)))
    return [Page("command", [Section("arcut", [], summary), *sections])]
