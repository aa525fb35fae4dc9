"""A lesson's Markdown as a tree of a few harmless elements. HTML in it stays text."""

import re
from typing import NotRequired

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from typing_extensions import TypedDict

RULES = ["emphasis", "backticks", "list", "link", "fence", "escape", "smartquotes"]
MARKDOWN = MarkdownIt("zero", {"typographer": True}).enable(RULES)
FORMS = ("average", "error")
WEB_OR_RELATIVE = re.compile(r"https?://|[^:]*$", re.IGNORECASE)


class Element(TypedDict):
    tag: str
    children: list["Element | str"]
    href: NotRequired[str]
    form: NotRequired[str]  # shown only to those who write the update in this form


Prose = list[Element | str]


def prose(text: str) -> Prose:
    return _children(SyntaxTreeNode(MARKDOWN.parse(text)))


def _children(node: SyntaxTreeNode) -> Prose:
    return [part for child in node.children for part in _parts(child)]


def _parts(node: SyntaxTreeNode) -> Prose:
    match node.type:
        case "text":
            return [node.content] if node.content else []
        case "code_inline":
            return [Element(tag="code", children=[node.content])]
        case "fence":
            formula = Element(tag="pre", children=[node.content.rstrip()])
            if node.info.strip() in FORMS:
                formula["form"] = node.info.strip()
            return [formula]
        case "link" if WEB_OR_RELATIVE.match(href := str(node.attrs["href"])):
            return [Element(tag="a", href=href, children=_children(node))]
        case "paragraph" | "em" | "strong" | "bullet_list" | "ordered_list" | "list_item":
            return [Element(tag=node.tag, children=_children(node))]
    return _children(node)
