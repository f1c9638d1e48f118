"""The JavaScript reference, from what declarations.js prints."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

from entries import Entry, Page, Section, prose, signature, with_fields

# The two entry points export a function of the same name.
MODULES = {"wasm/src/index.ts": "arcut", "wasm/src/lite.ts": "arcut/lite"}


def entry_of(declared: dict[str, Any], owner: str = "") -> Entry:
    name, comment = declared["name"], prose(declared["comment"])
    start = name + declared["generics"]
    if "parameters" in declared:
        code = signature(start, declared["parameters"], f": {declared['type']}")
        if declared["file"] in MODULES:
            code = f"import {{ {name} }} from '{MODULES[declared['file']]}';\n\n{code}"
        return Entry(owner + name, code, comment, needs_comment=True)
    if "type" in declared:
        return Entry(name, f"type {start} = {declared['type']}", comment)
    start = f"{declared['keyword']} {start}"
    if declared["bases"]:
        start += f" extends {', '.join(declared['bases'])}"
    methods = [entry_of(method, f"{name}.") for method in declared["methods"]]
    return Entry(name, with_fields(start, declared["fields"]), comment, members=methods)


def pages() -> list[Page]:
    """The functions and classes on one page, and the types on another by their file."""
    functions, classes, types = [], [], defaultdict(list)
    printed = subprocess.check_output(["node", Path(__file__).with_name("declarations.js")])
    for declared in json.loads(printed):
        if "parameters" in declared:
            functions.append(entry_of(declared))
        elif declared["methods"] or declared["keyword"] == "class":
            classes.append(entry_of(declared))
        else:
            types[Path(declared["file"]).stem.capitalize()].append(entry_of(declared))
    classes.sort(key=lambda entry: "extends" in entry.code)  # a base comes first
    topics = [Section(topic, entries) for topic, entries in sorted(types.items())]
    return [
        Page("javascript", [Section("Functions", functions), Section("Objects", classes)]),
        Page("javascript/types", topics, "JavaScript types"),
    ]
