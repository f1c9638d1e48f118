"""Hooks for MkDocs, which turn pages that are written for a code host into a site.

A file outside docs/ that a page links to becomes a page under repository/. The generated reference is added
if scripts/reference/ has left one in build/reference/.
"""

import os
import re
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
REFERENCE = ROOT / "build/reference"
KATEX = ROOT / "node_modules/katex/dist"

LINK_TARGET = re.compile(r"(?<=\]\()[^)#:\s]+(?=[)#])")
FIGURE = re.compile(r"^<!-- figure: (.*?) -->$", re.MULTILINE | re.DOTALL)
NOT_LISTED = {"node_modules", "package-lock.json", "__pycache__"}
LARGEST_SHOWN_FILE = 50_000  # bytes
NO_REFERENCE = "*This build of the manual has only the introduction. Run `./dev site` to generate the rest.*"


def is_prose(path: Path) -> bool:
    """Whether a file is Markdown that is meant to be read. An example site's pages are shown as code."""
    return path.suffix == ".md" and not path.is_relative_to(ROOT / "examples")


def is_shown(path: Path) -> bool:
    """Whether a file or folder becomes a page. Pictures and large files are copied as they are."""
    if path.is_dir() or is_prose(path):
        return True
    return path.stat().st_size <= LARGEST_SHOWN_FILE and b"\0" not in path.read_bytes()


def place_of(path: Path) -> str:
    """Where a file or folder of the repository stands among the manual's sources."""
    if path.is_relative_to(DOCS):
        return path.relative_to(DOCS).as_posix()
    # Static hosts hide names that begin with a dot.
    place = f"repository/{path.relative_to(ROOT).as_posix()}".replace("/.", "/")
    if is_prose(path) or not is_shown(path):
        return place
    return f"{place}-source.md"


def markdown_of(path: Path) -> str:
    """A Markdown file's own text, a list of a folder's files, or any other file as a block of code."""
    title = f"# `{path.relative_to(ROOT).as_posix()}`"
    if path.is_dir():
        names = sorted({child.name for child in path.iterdir()} - NOT_LISTED)
        return "\n".join([title, "", *(f"- [`{name}`]({path.name}/{name})" for name in names)])
    text = path.read_text(encoding="utf-8")
    return text if is_prose(path) else f"{title}\n\n````{path.suffix[1:]}\n{text}\n````"


def linked_file(page: Path, target: str) -> Path | None:
    """What a page's link leads to, if that is in the repository."""
    path = Path(os.path.normpath(page.parent / target))
    return path if path.is_relative_to(ROOT) and path.exists() else None


def files_outside_docs() -> list[Path]:
    """The changelog, and all that links lead to from it and from the pages."""
    found = [ROOT / "CHANGELOG.md"]
    unread = [*found, *DOCS.rglob("*.md")]
    while unread:
        page = unread.pop()
        for target in LINK_TARGET.findall(markdown_of(page)):
            path = linked_file(page, target)
            if path is None or path.is_relative_to(DOCS) or path in found:
                continue
            found.append(path)
            if path.is_dir() or is_prose(path):
                unread.append(path)
    return found


def generated_pages(introduction: str) -> list[str]:
    """The pages that follow an introduction, as reference/cpp/flow.md follows reference/cpp.md."""
    folder = REFERENCE.parent / introduction.removesuffix(".md")
    return sorted(path.relative_to(REFERENCE.parent).as_posix() for path in folder.glob("*.md"))


def on_config(config: MkDocsConfig) -> None:
    # Both the page for errors and the site map need the site's address, which is not known.
    config.theme.static_templates.clear()
    reference = next(section["Reference"] for section in config["nav"] if "Reference" in section)
    for entry in reference:
        titled: dict[str, Any] = entry if isinstance(entry, dict) else {}
        for title, introduction in titled.items():
            if pages := generated_pages(introduction):
                titled[title] = [introduction, *pages]


def on_files(files: Files, config: MkDocsConfig) -> None:
    sources = {place_of(path): path for path in files_outside_docs()}
    sources |= {f"reference/{path.relative_to(REFERENCE)}": path for path in REFERENCE.glob("*/*.md")}
    sources["assets/icon.svg"] = ROOT / "web/src/site/icon.svg"
    sources["katex/LICENSE.txt"] = KATEX.parent / "LICENSE"
    for pattern in ("katex.min.*", "contrib/auto-render.min.js", "fonts/*.woff2"):
        sources |= {f"katex/{path.relative_to(KATEX)}": path for path in KATEX.glob(pattern)}
    for place, source in sources.items():
        file = File(place, config.docs_dir, config.site_dir, config.use_directory_urls)
        file.abs_src_path = str(source)
        files.append(file)


def on_page_read_source(page: Page, config: MkDocsConfig) -> str:
    source = Path(page.file.abs_src_path)
    text = markdown_of(source)
    if source.is_relative_to(REFERENCE) or not (source.is_dir() or is_prose(source)):
        return text

    def within_site(link: re.Match[str]) -> str:
        path = linked_file(source, link[0])
        return link[0] if path is None else os.path.relpath(place_of(path), Path(page.file.src_uri).parent)

    text = LINK_TARGET.sub(within_site, text)
    text = FIGURE.sub(r'<div class="live-figure">\1</div>', text)
    generated = REFERENCE / source.name
    rest = generated.read_text(encoding="utf-8") if generated.exists() else NO_REFERENCE
    return text.replace("<!-- generated reference -->", rest)


def on_page_context(context: dict[str, Any], page: Page, **_: Any) -> None:
    """Shortens `MaxFlow::solve` to `solve` in the contents. The search has already taken the whole name."""
    headings = list(page.toc) if page.file.src_uri.startswith("reference/") else []
    while headings:
        heading = headings.pop()
        headings += heading.children
        if heading.level == 4:
            heading.title = re.sub(r"^(\w+(::|\.))+", "", heading.title)
