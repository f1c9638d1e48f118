"""The C++ reference.

Doxygen finds the declarations. It ignores plain `//` comments, so those are read from the headers.
"""

import re
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path
from shutil import rmtree
from xml.etree.ElementTree import Element, parse

from entries import Entry, Page, Section, prose, signature, with_fields

XML = Path("build/doxygen/xml")
CLASSES = ("class", "struct")


def text_of(element: Element, tag: str) -> str:
    """The code in a child element, spaced as in our headers."""
    text = " ".join("".join(part for child in element.findall(tag) for part in child.itertext()).split())
    return re.sub(r"(?<=<) | (?=>|[&*]+(?:$|[ ,)>]))", "", text)


def place_of(element: Element) -> tuple[str, int]:
    """The header of a declaration, and its line there counted from 0."""
    location = element.findall("location")[0]
    return location.attrib["file"], int(location.attrib["line"]) - 1


@cache
def lines_of(header: str) -> list[str]:
    return [line.strip() for line in Path(header).read_text(encoding="utf-8").splitlines()]


def comment_above(lines: list[str], end: int) -> str:
    start = end
    while start > 0 and lines[start - 1].startswith("//"):
        start -= 1
    return "\n".join(line[3:] for line in lines[start:end] if "NOLINT" not in line)


def comment_at(header: str, line: int) -> str:
    """The comment above a declaration, and the one at the end of its line."""
    lines = lines_of(header)
    beside = lines[line].partition("  // ")[2].partition("NOLINT")[0]
    # A declaration can begin above its name, as a template does.
    while lines[line - 1] and not re.search(r"//|^#|[;{}:]$", lines[line - 1]):
        line -= 1
    return f"{comment_above(lines, line)}\n{beside}".strip("\n")


def parameters_of(element: Element, path: str) -> list[str]:
    parameters = []
    for parameter in element.findall(path):
        declared = f"{text_of(parameter, 'type')} {text_of(parameter, 'declname')}".strip()
        default = text_of(parameter, "defval")
        parameters.append(f"{declared} = {default}" if default else declared)
    return parameters


def template_of(element: Element) -> str:
    parameters = parameters_of(element, "templateparamlist/param")
    return f"template <{', '.join(parameters)}>\n" if parameters else ""


def code_of(member: Element) -> str:
    name, kind = text_of(member, "name"), member.get("kind")
    specifiers = [word for word in ("static", "explicit") if member.get(word) == "yes"]
    start = " ".join([*specifiers, text_of(member, "type"), name]).replace("  ", " ").strip()
    if kind == "function":
        qualifiers = re.sub(" ?=", " = ", text_of(member, "argsstring").rpartition(")")[2])
        return template_of(member) + signature(start, parameters_of(member, "param"), f"{qualifiers};")
    if kind == "typedef":
        return f"{template_of(member)}using {name} = {text_of(member, 'type')};"
    if kind == "enum":
        header, line = place_of(member)
        end = next(at for at in range(line, len(lines_of(header))) if "};" in lines_of(header)[at])
        return "\n  ".join(lines_of(header)[line:end + 1]).replace("\n  };", "\n};")
    if kind == "define":
        return f"#define {name}(...)"
    value = text_of(member, "initializer")
    return f"{start} {value};" if value.startswith("=") else f"{start}{value};"


def is_routine(member: Element) -> bool:
    """Destructors, copies, moves and comparisons would only crowd the reference."""
    name, arguments = text_of(member, "name"), text_of(member, "argsstring")
    copies = re.fullmatch(rf"\((const )?{re.escape(name)} ?&.*", arguments)
    return bool(copies) or name.startswith("~") or name in ("operator=", "operator==")


def public_members(compound: Element) -> list[Element]:
    members = compound.findall("sectiondef/memberdef[@prot='public']")
    return sorted((member for member in members if member.get("kind") != "friend"), key=place_of)


def member_entry(member: Element, owner: str = "") -> Entry:
    name, code = text_of(member, "name"), code_of(member)
    # Operators, the names of an enumeration and constructors without arguments mean what they always do.
    is_plain = name.startswith("operator") or name == "names_of" or f"{name}::" == owner and "()" in code
    needs_comment = member.get("kind") == "function" and not is_plain
    return Entry(owner + name, code, prose(comment_at(*place_of(member))), needs_comment)


def class_entry(compound: Element) -> Entry:
    name = text_of(compound, "compoundname").removeprefix("arcut::")
    bases = ", ".join(f"{base.get('prot')} {base.text}" for base in compound.findall("basecompoundref"))
    start = f"{template_of(compound)}{compound.get('kind')} {name}" + (f" : {bases}" if bases else "")
    fields, methods = [], []
    for member in public_members(compound):
        if member.get("kind") == "variable":
            fields.append((code_of(member), comment_at(*place_of(member))))
        elif not is_routine(member):
            methods.append(member_entry(member, f"{name}::"))
    comment = prose(comment_at(*place_of(compound)))
    return Entry(name, f"{with_fields(start, fields)};", comment, members=methods)


def declarations() -> list[tuple[tuple[str, int], Entry]]:
    """Each public declaration, after its place."""
    rmtree(XML, ignore_errors=True)
    subprocess.run(["doxygen", Path(__file__).with_name("Doxyfile")], check=True)
    found = []
    for listed in parse(XML / "index.xml").findall("compound"):
        compound = parse(XML / f"{listed.get('refid')}.xml").findall("compounddef")[0]
        if compound.get("kind") in CLASSES and compound.get("prot") == "public":
            found.append((place_of(compound), class_entry(compound)))
        elif compound.get("kind") in ("namespace", "file"):
            found += [(place_of(member), member_entry(member)) for member in public_members(compound)]
    return sorted(found, key=lambda placed: placed[0])


def pages() -> list[Page]:
    """A page for each folder of headers, after a list of them all."""
    headers = defaultdict(list)
    for (header, _), entry in declarations():
        headers[header].append(entry)

    folders = defaultdict(list)
    for header, entries in headers.items():
        included = Path(header.partition("include/arcut/")[2])
        opening = comment_above(lines_of(header), lines_of(header).index("#pragma once"))
        introduction = f"```cpp\n#include <arcut/{included}>\n```\n\n{prose(opening)}"
        folders[included.parent.name or "base"].append(Section(included.name, entries, introduction))

    contents = [
        f"[{folder}](cpp/{folder}.md)\n:   "
        + ", ".join(f"[{part.title}](cpp/{folder}.md#{part.title.replace('.', '')})" for part in sections)
        for folder, sections in sorted(folders.items())
    ]
    index = Page("cpp", [Section("Headers", [], "\n\n".join(contents))])
    return [index, *(Page(f"cpp/{name}", sections, f"C++: {name}") for name, sections in folders.items())]
