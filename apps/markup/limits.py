"""Limits under which a text is rendered whole or refused, never cut short or blown up."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from apps.engine.events import Refusal

DEEPEST_LIST = 20
DEEPEST_LEVEL = 2 * DEEPEST_LIST + 4  # a list and its item are a level each, and a table is four
MOST_TOKENS = 100_000  # a table's cell takes three
SWELLING = 10  # how many times the longest text its HTML may be
TOO_MUCH = (
    "That is too much to draw as one text. Split it up or, if it has a table, give that fewer "
    "columns or rows."
)


class _Counted(list[Token]):
    def __init__(self, most: int) -> None:
        self.most = most

    def append(self, token: Token) -> None:
        if len(self) >= self.most:
            raise Refusal(TOO_MUCH)
        if token.level > DEEPEST_LEVEL:
            raise Refusal(
                f"That is nested too deeply. Keep lists and quotations to {DEEPEST_LIST} levels."
            )
        super().append(token)


def _count_blocks(state: StateCore) -> None:
    """Limit the parser's output by the text's length, since it pads short rows with empty cells."""
    state.tokens = _Counted(min(3000 + 2 * len(state.src), MOST_TOKENS))


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keep any text past a row's last column in its last cell. The parser would drop it."""
    first = len(state.tokens)
    found = table(state, start, end, silent)
    row: list[Token] = []
    for token in state.tokens[first:]:
        if token.type == "inline":
            row.append(token)
        elif token.type == "tr_close" and row[-1].map:
            cells = escapedSplit(getLine(state, row[-1].map[0]).strip().removeprefix("|"))
            if "".join(cells[len(row) :]).strip():
                row[-1].content = "|".join(cells[len(row) - 1 :]).rstrip("| \t").strip()
            row = []
    return found


def check_size(html: int, *, longest_source: int) -> None:
    if html > SWELLING * longest_source:
        raise Refusal(TOO_MUCH)


def keep_within_limits(parser: MarkdownIt) -> None:
    parser.options["maxNesting"] = DEEPEST_LEVEL + 4  # past which it skips the rest of the text
    parser.core.ruler.before("block", "count_blocks", _count_blocks)
    parser.block.ruler.at("table", _whole_table, {"alt": ["paragraph", "reference"]})
