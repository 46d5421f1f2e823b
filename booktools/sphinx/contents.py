"""The book's parts and pages, as `_toc.yml` lists them."""

from dataclasses import dataclass

from sphinx import addnodes
from sphinx.environment import BuildEnvironment


@dataclass(frozen=True)
class Entry:
    """A page. Only chapters have a number."""

    page: str
    title: str
    number: int | None


@dataclass(frozen=True)
class Part:
    caption: str | None
    entries: list[Entry]


def entry(env: BuildEnvironment, page: str) -> Entry:
    number = env.toc_secnumbers.get(page, {}).get("")
    return Entry(page, env.titles[page].astext(), number[0] if number else None)


def parts(env: BuildEnvironment) -> list[Part]:
    return [
        Part(tree.get("caption"), [entry(env, page) for page in tree["includefiles"]])
        for tree in env.tocs[env.config.root_doc].findall(addnodes.toctree)
    ]
