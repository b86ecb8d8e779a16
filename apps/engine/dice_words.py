"""Words that describe dice. Straight after a roll they change it. They are never just a label."""

import re

from apps.engine.events import Refusal
from apps.engine.formulas import DiceTerm, Formula
from apps.engine.handfuls import Handful, read_handful

WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {word: number for number, word in enumerate(WORDS, start=1)}
NUMBER = rf"(?:\d{{1,4}}|{'|'.join(NUMBERS)})"
END = "(?:lowest|highest|smallest|largest|best|worst|top|bottom)"
LOW_ENDS = ("lowest", "smallest", "worst", "bottom")
EDGE = r"(?:dis)?adv(?:antage)?|disad|dis"
UNDERSTOOD = re.compile(
    rf"""[ ,(]*(?:and\ |with\ |at\ )?\b(?:
        (?P<verb>drop|keep|take)(?:p?ing)?\ (?:the\ )?(?:(?P<a>{NUMBER})\ )?
        (?!(?:best|worst|top|bottom)\ (?!{NUMBER}\b|die|dice|roll|for|and))  # "the top road"
        (?P<end>{END})(?:\ (?P<b>{NUMBER}))?(?:\ die|\ dice|\ roll)?
      | re-?roll(?:ing)?\ (?:all\ |any\ )?(?P<again>{NUMBER})'?s?(?P<once>\ once)?
      | doubl(?:e|ing)\ (?P<double>{NUMBER})'?s | (?P<doubled>{NUMBER})'?s\ (?:are\ )?doubled?
      | (?P<explodes>explod(?:e|es|ing))(?:\ dice)?(?=$|[,)]|\ and\b)
      | (?!(?-i:Dis\ [A-Z])|(?:adv|dis)\.\ ?\w)(?P<edge>{EDGE})  # "Dis Pater", "Adv. Lore"
    )\b\)?(?!\ (?:of|and\ \d|\d))""",
    re.I | re.X,
)
# Each is harmless in a label if the dice say the same, as in "2d20kh1 with advantage".
DESCRIPTIONS = {
    "highest": r"\b(?:drop|keep|tak|discard|remov|ignor|us|pick|choos|minus|without)\w* (?:the )?"
    rf"(?:{NUMBER} )?(?:{END}|(?:high|low)(?:er)?\b(?! (?!di[ec]|roll)\w))"
    rf"|\b{END} (?:of )?{NUMBER}\b|\b(?:keep|drop) {NUMBER}\b|\b(?:{EDGE})\b"
    rf"|^\W*(?:the )?{END}(?: die| roll)?\W*$",
    "rerolls": rf"\bre-?roll\w* (?:all |any |the |on )?(?:{NUMBER}|{END}|under|below)",
    "explodes": rf"\bexplod\w*(?: dice| on\b| {NUMBER}|$)|\b\d+[- ]again\b|\bopen[- ]ended\b"
    r"|^\W*ac(?:es|ing)\W*$",
    "doubles": rf"\bdoubl\w+ {NUMBER}'?s\b|\b{NUMBER}'?s (?:count|are|double|twice)",
    "wins": r"\b(?:tn|target(?: number)?|diff(?:iculty)?) ?\d|\bcount(?:ing)? (?:success|hits|\d)",
    "hits": rf"\b(?:hits|success\w*) (?:on|at) (?:an? )?{NUMBER}",
    "": rf"\b(?:plus|minus|times|divided by) {NUMBER}\b|^m(?:in|ax)(?:imum)? {NUMBER}\b"
    rf"|^{NUMBER} times\b|^(?:twice|thrice)\b|(?:^|, )(?:doubled|halved)\b|(?<!\w)x ?\d"
    r"|^half(?: damage)?$|\bround(?:ed|ing)? up$",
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
        end = "l" if words["end"].lower() in LOW_ENDS else "h"
        verb = "d" if words["verb"].lower() == "drop" else "k"
        return f"{dice}{verb}{end}{_number(words['a'] or words['b'])}"
    if words["again"]:
        return f"{dice}r{'o' if words['once'] else ''}{_number(words['again'])}"
    doubled = words["double"] or words["doubled"]
    return f"{dice}dbl{_number(doubled)}" if doubled else f"{dice}!"


def _sense(handful: Handful, count: Formula) -> dict[str, object]:
    """What is done to the dice. Dropping the lowest of four is keeping the highest three."""
    kept: object = handful.keep
    if handful.drop is not None:
        kept = count - handful.drop if isinstance(count, int) else -handful.drop
    choice = None if kept is None else (kept, handful.highest)
    return {"choice": choice, "rerolls": handful.rerolls, "doubles": handful.doubles}


def _contradicts(words: re.Match[str], term: DiceTerm) -> bool:
    found = read_handful(_as_notation(words, "2d100>1"), 1)
    assert found is not None
    said, done = _sense(found[0], term.count), _sense(term.handful, term.count)
    if words["edge"]:  # which says the end to keep, whatever the number of dice
        return done["choice"] is not None and found[0].highest != term.handful.highest
    if words["double"] or words["doubled"]:
        return _number(words["double"] or words["doubled"]) not in (term.handful.doubles or ())
    return any(None not in (said[part], done[part]) and said[part] != done[part] for part in said)


def _is_said_already(words: str, dice: list[DiceTerm], *, by_itself: bool) -> bool:
    def said(kind: str, term: DiceTerm) -> bool:
        handful = term.handful
        if kind == "highest":
            return (handful.keep, handful.drop) != (None, None)
        if kind == "hits":
            return term.count == 1 or handful.wins is not None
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
    wrong = (
        all(_contradicts(words, each) for each in dice) for words in UNDERSTOOD.finditer(label)
    )
    if not _is_said_already(label, dice, by_itself=by_itself) or any(wrong):
        raise Refusal(f"“{label}” seems to describe dice, and a label changes none. {HOW}")
