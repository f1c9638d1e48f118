"""The Python reference, from the imported package.

Reading its source would not do, since the estimators take their defaults and the help for their options
from the compiled core.
"""

import ast
import importlib
import inspect
import re
from dataclasses import is_dataclass
from textwrap import dedent
from typing import Any

from entries import Entry, Page, Section, escaped, prose, signature


def comment_of(item: Any) -> str:
    """A docstring as Markdown. It may end in lists under underlined titles, as NumPy's do."""
    text, *titled = re.split(r"^(.+)\n-{3,}\n", inspect.cleandoc(item.__doc__ or ""), flags=re.MULTILINE)
    blocks = [prose(text)]
    for title, body in zip(titled[::2], titled[1::2]):
        terms = re.findall(r"^(\S.*)\n((?: +.*\n?)+)", body, flags=re.MULTILINE)
        listed = [f"`{term}`\n:   {escaped(' '.join(meaning.split()))}" for term, meaning in terms]
        blocks += [f"**{title}**", *(listed or [prose(body)])]
    return "\n\n".join(blocks)


def syntax_of(item: Any) -> Any:
    """Only the source has short names for types. At run time, `ArrayLike` is a union of several lines."""
    return ast.parse(dedent(inspect.getsource(item))).body[0]


def call_of(name: str, function: Any) -> str:
    syntax = syntax_of(function)
    types = {node.arg: node.annotation for node in ast.walk(syntax.args) if isinstance(node, ast.arg)}
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind == parameter.KEYWORD_ONLY and "*" not in parameters:
            parameters.append("*")
        if annotation := types[parameter.name]:
            default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
            parameters.append(f"{parameter.name}: {ast.unparse(annotation)}{default}")
    result = ast.unparse(syntax.returns).strip("'")
    return signature(name, parameters, "" if function.__name__ == "__init__" else f" -> {result}")


def class_code(owner: Any) -> str:
    if issubclass(owner, tuple):
        fields = [ast.unparse(node) for node in syntax_of(owner).body if isinstance(node, ast.AnnAssign)]
        return "\n    ".join([f"class {owner.__name__}(NamedTuple):", *fields])
    if is_dataclass(owner):
        parameters = inspect.signature(owner).parameters.values()
        options = [f"{parameter.name}={parameter.default!r}" for parameter in parameters]
        return signature(owner.__name__, ["*", *options], "")
    return call_of(owner.__name__, owner.__init__)


def members_of(owner: Any) -> list[Entry]:
    """A class's public methods and properties, with those that it inherits from our own classes."""
    ours = [base for base in owner.__mro__ if base.__module__.startswith("arcut")]
    members = []
    for name in dict.fromkeys(name for base in ours for name in vars(base) if not name.startswith("_")):
        member = getattr(owner, name)
        if isinstance(member, property):
            code = f"{name}: {ast.unparse(syntax_of(member.fget).returns)}"
        elif inspect.ismethod(member):
            code = call_of(f"{owner.__name__}.{name}", member)
        elif inspect.isfunction(member):
            code = call_of(name, member)
        else:
            continue
        members.append(Entry(f"{owner.__name__}.{name}", code, comment_of(member), needs_comment=True))
    return members


def pages() -> list[Page]:
    package = importlib.import_module("arcut")
    classes, functions, tuples = [], [], []
    for name in package.__all__:
        item = getattr(package, name)
        if not inspect.isclass(item):
            functions.append(Entry(name, call_of(name, item), comment_of(item), needs_comment=True))
        elif issubclass(item, tuple):
            tuples.append(Entry(name, class_code(item), comment_of(item)))
        else:
            classes.append(Entry(name, class_code(item), comment_of(item), True, members_of(item)))
    sections = [Section("Classes", classes), Section("Functions", functions), Section("Named tuples", tuples)]
    return [Page("python", sections)]
