"""Runs the manual's Python examples, and follows every link in every Markdown file."""

import functools
import os
import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PARSER = MarkdownIt("commonmark").enable("table")


def find_pages():
    for folder, folders, files in os.walk(ROOT):
        is_root = Path(folder) == ROOT
        made = {"build", "dist"} if is_root else set()
        folders[:] = [name for name in folders if name[0] != "." and name not in made]
        if "pyvenv.cfg" in files:
            folders.clear()
        yield from (Path(folder, name) for name in files if name.endswith(".md"))


PAGES = sorted(find_pages())
WITH_EXAMPLES = [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@functools.cache
def tokens_of(page):
    return PARSER.parse(page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens, seen = tokens_of(page), Counter()
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = (t for t in tokens[index + 1].children if t.type in ("text", "code_inline"))
            text = "".join(word.content for word in words)
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            yield f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1


def links_of(page):
    """Each link or image that stays in the repository: as written, its file and its anchor."""
    for token in tokens_of(page):
        for child in token.children or ():
            if child.type in ("link_open", "image"):
                written = child.attrs.get("href", child.attrs.get("src"))
                if not (address := urlsplit(written)).scheme:
                    target = page.parent / unquote(address.path) if address.path else page
                    yield written, Path(os.path.normpath(target)), unquote(address.fragment)


def broken_links(page):
    return [
        written
        for written, target, anchor in links_of(page)
        if not target.exists()
        or (anchor and target.suffix == ".md" and anchor not in anchors_of(target))
    ]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name_of)
def test_examples_run(page, monkeypatch):
    """Each page's blocks run in order, in one namespace."""
    monkeypatch.chdir(ROOT)
    text, namespace = page.read_text(encoding="utf-8"), {"__name__": page.stem}
    for block in BLOCK.finditer(text):
        padding = "\n" * text.count("\n", 0, block.start(1))  # so that errors give the page's line
        exec(compile(padding + block[1], str(page), "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_images_and_anchors_lead_somewhere(page):
    assert broken_links(page) == []


def test_each_kind_of_broken_link_is_found(tmp_path):
    (tmp_path / "other page.md").write_text("# The `run`, again\n# Twice\n# Twice\n```\n# No\n```")
    (page := tmp_path / "page.md").write_text(
        "# Top\n"
        "[a](#top) [b](other%20page.md#the-run-again) [c](<other page.md#twice-1>) `[d](code.md)`\n"
        "[e](#bottom) [f](other%20page.md#no) ![g](gone.png) [h][name]\n\n"
        "| A |\n|---|\n| [i](gone.md) |\n\n"
        "[name]: lost.md\n"
    )
    assert broken_links(page) == ["#bottom", "other%20page.md#no", "gone.png", "lost.md", "gone.md"]


def test_the_index_lists_every_page_of_the_manual():
    index = ROOT / "docs/README.md"
    listed = {index, *(target for _, target, _ in links_of(index))}
    assert set(index.parent.glob("*.md")) - listed == set()
