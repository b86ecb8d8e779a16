"""Words that describe dice. Straight after a roll they change it. They are never just a label."""

import re

from apps.engine.events import Refusal
from apps.engine.formulas import DiceTerm

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "nine": 9, "ten": 10}
NUMBER = rf"(?:\d{{1,4}}|{'|'.join(NUMBERS)})"
END = "(?:lowest|highest|best|worst|top|bottom)"
UNDERSTOOD = re.compile(
    rf"""[ ,(]*(?:and\ |with\ |at\ )?(?:
        (?P<verb>drop|keep|take)(?:p?ing)?\ (?:the\ )?(?:(?P<a>{NUMBER})\ )?(?P<end>{END})
        (?:\ (?P<b>{NUMBER}))?(?:\ die|\ dice|\ roll)?
      | re-?roll(?:ing)?\ (?:all\ |any\ )?(?P<again>{NUMBER})'?s?(?P<once>\ once)?
      | doubl(?:e|ing)\ (?P<double>{NUMBER})'?s | (?P<doubled>{NUMBER})'?s\ (?:are\ )?doubled?
      | (?P<explodes>explod(?:e|es|ing))(?:\ dice)?(?=$|[,)]|\ and\b)
      | (?P<edge>(?:dis)?adv(?:antage)?|dis)
    )\b\)?(?!\ (?:of|and\ \d|\d))""",
    re.I | re.X,
)
# Each is harmless in a label if the dice say the same, as in "2d20kh1 with advantage".
DESCRIPTIONS = {
    "highest": rf"\b(?:drop|keep|tak|discard|remov|ignor|us)\w* (?:the )?(?:{NUMBER} )?"
    rf"(?:{END}|(?:high|low)(?:er)?\b(?! \w))|\b{END} (?:of )?{NUMBER}\b|\b(?:keep|drop) {NUMBER}\b"
    r"|\b(?:dis|(?:dis)?adv(?:antage)?)\b",
    "rerolls": rf"\bre-?roll\w* (?:all |any |the |on )?(?:{NUMBER}|{END}|under|below)",
    "explodes": rf"\bexplod\w*(?: dice| on\b| {NUMBER}|$)|\b\d+[- ]again\b|\bopen[- ]ended\b",
    "doubles": rf"\bdoubl\w+ {NUMBER}'?s\b|\b{NUMBER}'?s (?:count|are|double|twice)",
    "wins": r"\b(?:tn|target(?: number)?|diff(?:iculty)?) ?\d|\bcount(?:ing)? (?:success|hits|\d)",
    "": rf"^(?:plus|minus|times|divided by|min(?:imum)?|max(?:imum)?) {NUMBER}\b|^{NUMBER} times\b"
    r"|^(?:twice|thrice|doubled|halved)\b",
}
HOW = (
    "Put it in the dice: 2d20kh1 (advantage), 2d20kl1, 4d6dl1, 2d6r1, 3d6!, 7d10>=7dbl10 or 2d6*2. "
    "If it is only a label, reword it."
)


def _number(word: str | None) -> int:
    return NUMBERS.get((word or "one").lower()) or int(word or 1)


def _as_notation(words: re.Match[str], dice: str) -> str:
    """`dice`, changed as the words say."""
    if words["edge"]:
        pair = re.sub("^1?d", "2d", dice, flags=re.I)
        if not pair.startswith("2"):
            raise Refusal(f"Advantage is for a single die. {HOW}")
        return pair + ("kl1" if words["edge"][0] in "dD" else "kh1")
    if words["verb"]:
        end = "l" if words["end"].lower() in ("lowest", "worst", "bottom") else "h"
        verb = "d" if words["verb"].lower() == "drop" else "k"
        return f"{dice}{verb}{end}{_number(words['a'] or words['b'])}"
    if words["again"]:
        return f"{dice}r{'o' if words['once'] else ''}{_number(words['again'])}"
    doubled = words["double"] or words["doubled"]
    return f"{dice}dbl{_number(doubled)}" if doubled else f"{dice}!"


def _is_said_already(words: str, dice: list[DiceTerm], *, by_itself: bool) -> bool:
    def said(kind: str, term: DiceTerm) -> bool:
        handful = term.handful
        if kind == "highest":
            return (handful.keep, handful.drop) != (None, None)
        # A difficulty beside a sum, as in "2d6+1 difficulty 8", is only what it has to reach.
        sum_to_reach = kind == "wins" and not (
            by_itself and term.count != 1 and handful.sides == 10
        )
        return sum_to_reach or bool(vars(handful).get(kind))

    found = (kind for kind, pattern in DESCRIPTIONS.items() if re.search(pattern, words, re.I))
    return all(any(said(kind, term) for term in dice) for kind in found)


def with_words_as_dice(text: str, end: int, dice: list[DiceTerm]) -> str:
    """The roll `text[:end]`, with the first words after it written into its dice if they can be."""
    words = UNDERSTOOD.match(text, end)
    if not words or len(dice) > 1 or _is_said_already(words[0].strip("()"), dice, by_itself=False):
        return text
    first, last = dice[0].span
    changed = _as_notation(words, text[first:last])
    return text[:first] + changed + text[last:end] + text[words.end() :]


def refuse_dice_in_a_label(label: str, dice: list[DiceTerm], *, by_itself: bool) -> None:
    if not _is_said_already(label, dice, by_itself=by_itself):
        raise Refusal(f"“{label}” seems to describe dice, and a label changes none. {HOW}")
