"""Where Markdown would take a storyteller's characters for markup, they are kept as typed."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

BlockRule = Callable[[StateBlock, int, int, bool], bool]

NUMBER_SIGN = re.compile(r"#+\s*$|# +(?:(?:of|in|on|to|for|per|is|was|or|left|needed)\b|[=:])")
FACE_OR_SIGN = re.compile(r">+(?:[\d=<:;)(]|[._\-^~ow/]+<|\.>|_>)")
# The asterisks of 2*3*4 and of d*mn, though not of un*believ*able, and the arms of a shrug.
SIGN_OR_FACE = re.compile(
    r"(?<=\d)\*(?=\d)|(?<=¯)\\_\(.\)_|(?<=[\^>-])_(?=[\^<-])"
    r"|(?:(?<=(?<![\w*])[^\W\d])|(?<=(?<![\w*])[^\W\d]{2}))\*+(?=[a-z]+(?![\w*]))"
)
TILDES = re.compile(r"~{3}")
SENTENCE_END = re.compile(r"[.?!…—-][\"'”’»*_)]*$")
SOUNDS_SPOKEN = re.compile(r"[?!…]|\.\.\.|[,.] [-–—] ")
# Without its scheme, only such a word is an address: "the inn.no wait" has none.
PLAINLY_AN_ADDRESS = re.compile(r"://|^www\.|@|\.[a-z]{2,}/|\.(?:com|org|net|edu|gov)$")
LANGUAGES = {"", "text", "txt", "python", "py", "js", "json", "yaml", "html", "css", "sh", "md"}
TAG_OR_BARS = re.compile(r"\[/|\[\*|\|\|")


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _unless(looks_like_prose: re.Pattern[str], rule: BlockRule) -> BlockRule:
    def choosy(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        return not looks_like_prose.match(_line(state, start)) and rule(state, start, end, silent)

    return choosy


def _sign_or_face(state: StateInline, silent: bool) -> bool:
    found = SIGN_OR_FACE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _bare_address(state: StateInline, silent: bool) -> bool:
    """An address ends at a closing tag, which would otherwise count as part of its path."""
    if not state.src.startswith("://", state.pos):
        return False
    whole, stop = state.src, TAG_OR_BARS.search(state.src, state.pos, state.pos + 2000)
    state.src = whole[: stop.start() if stop else None]
    try:
        return rules_inline.linkify(state, silent)
    finally:
        state.src = whole


def _paragraph(text: str) -> list[Token]:
    return [
        Token("paragraph_open", "p", 1, block=True),
        Token("inline", "", 0, content=text, children=[]),
        Token("paragraph_close", "p", -1, block=True),
    ]


def _is_prose(mark: str, lines: list[str]) -> bool:
    """Whether bulleted lines are rather dialogue, "* sighs *" or "+ 5 XP"."""
    alone = len(lines) == 1
    if alone and mark == "*":
        return lines[0].endswith(" *")
    if alone and lines[0][:1].isdigit():
        return True
    sentences = all(SENTENCE_END.search(line) and not line[0].islower() for line in lines)
    return mark == "-" and sentences and any(map(SOUNDS_SPOKEN.search, lines))


def _list_or_prose(tokens: list[Token], before: list[Token]) -> list[Token]:
    """`tokens` are one whole bulleted list."""
    lines = [token.content for token in tokens if token.type == "inline"]
    one_line_each = len(tokens) == 2 + 5 * len(lines) and tokens[2].type == "paragraph_open"
    introduced = before and (before[0].content.rstrip("*_").endswith(":") or before[-1].tag != "p")
    mark = tokens[0].markup
    if introduced or not (one_line_each and _is_prose(mark, lines)):
        return tokens
    marked = [f"\\{mark} {line}" for line in lines]
    paragraphs = ["\n".join(marked)] if tokens[2].hidden else marked
    return [token for text in paragraphs for token in _paragraph(text)]


def _blocks(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each outermost block."""
    start = depth = 0
    for end, token in enumerate(tokens, start=1):
        if not (depth := depth + token.nesting):
            yield tokens[start:end]
            start = end


def _dialogue(state: StateCore) -> None:
    laid: list[Token] = []
    for block in _blocks(state.tokens):
        leads_in = laid[-2:] if laid and re.match("p|h[1-6]", laid[-1].tag) else []
        laid += _list_or_prose(block, leads_in) if block[0].tag == "ul" else block
    state.tokens = laid


def _breaks_and_numbers(state: StateCore) -> None:
    laid: list[Token] = []
    expected: list[int] = []  # the next number of each open list
    for token in state.tokens:
        laid.append(token)
        if token.type.startswith("heading") and token.markup == "-":  # a line, then "---"
            token.type, token.tag = token.type.replace("heading", "paragraph"), "p"
            laid += [Token("hr", "hr", 0, block=True)] * (token.nesting < 0)
        elif token.type == "ordered_list_open":
            expected.append(int(token.attrs.get("start", 1)))
        elif token.type == "ordered_list_close":
            expected.pop()
        elif token.type == "list_item_open" and token.info:
            # A closing tag can end the list early, and leave its last items to stand alone.
            if int(token.info) != expected[-1] or state.env["closed"]:
                token.attrs["value"] = int(token.info)
            expected[-1] = int(token.info) + 1
        elif token.type == "fence" and token.info.strip().lower() not in LANGUAGES:
            token.content = f"{token.info.strip()}\n{token.content}"
    state.tokens = laid


def _unlink_words(state: StateCore) -> None:
    for inline in (token for token in state.tokens if token.children):
        children = inline.children or []
        for place, (token, text) in enumerate(pairwise(children)):
            guessed = token.type == "link_open" and token.markup == "linkify"
            if guessed and not PLAINLY_AN_ADDRESS.search(text.content):
                children[place] = children[place + 2] = Token("text", "", 0)


def keep_as_typed(parser: MarkdownIt) -> None:
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    for name, looks_like_prose, rule in [
        ("heading", NUMBER_SIGN, rules_block.heading),
        ("blockquote", FACE_OR_SIGN, rules_block.blockquote),
        ("fence", TILDES, rules_block.fence),
    ]:
        parser.block.ruler.at(name, _unless(looks_like_prose, rule), {"alt": interrupts})
    parser.inline.ruler.before("escape", "sign_or_face", _sign_or_face)
    parser.inline.ruler.at("linkify", _bare_address)
    parser.core.ruler.before("inline", "breaks_and_numbers", _breaks_and_numbers)
    parser.core.ruler.before("inline", "dialogue", _dialogue)
    parser.core.ruler.after("linkify", "unlink_words", _unlink_words)
    # Or "[Mira](whispering)" would lose a word to a link that leads nowhere.
    vars(parser)["validateLink"] = re.compile(r"https?://|mailto:|[/#]", re.I).match
