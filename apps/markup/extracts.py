"""Drawn text, as it is shown in passing or with its speech in colour."""

import re

from apps.games.fulltext import plain

TAG = re.compile(r"(<[^>]*>)")
SPOILERS = ("<details", '<span class="spoiler"')
ENDS_SPEECH = re.compile(r"</?(?:p|li|td|th|h\d|div|blockquote|summary)\b")
NOT_THE_SPEAKERS = ("blockquote", "pre", "code", "small")
MARK = re.compile('(["“”«»„「」])')
CLOSERS = {'"': '"”', "“": '”"', "«": "»", "»": "«", "„": "“”", "「": "」"}


def without_spoilers(html: str) -> str:
    """Its plain words, for a search result or a listing."""
    return plain(spoilers_left_out(html))


def spoilers_left_out(html: str) -> str:
    """For wherever the site's styles are not there to cover them."""
    hiding, depth, shown = "", 0, []
    for part in TAG.split(html):
        name = re.split("[ >]", part.lstrip("</"))[0] if part.startswith("<") else ""
        if not hiding and part.startswith(SPOILERS):
            hiding = name
            shown.append(" (spoiler) ")
        if not hiding:
            shown.append(part)
        elif name == hiding and not (depth := depth + (-1 if part[1] == "/" else 1)):
            hiding = ""
    return "".join(shown)


def with_speech_marked(html: str) -> str:
    """Wrap what stands in quotation marks. Speech that is left open ends with its paragraph."""
    closers, aside, marked = "", 0, []
    for part in TAG.split(html):
        if part.startswith("<"):
            closers = "" if ENDS_SPEECH.match(part) else closers
            if re.split("[ >]", part.lstrip("</"))[0] in NOT_THE_SPEAKERS:
                aside += -1 if part[1] == "/" else 1
        if part.startswith("<") or aside:
            marked.append(part)
            continue
        text = '<span class="speech">' * bool(closers)
        for piece in filter(None, MARK.split(part)):
            if closers and len(piece) == 1 and piece in closers:
                text, closers = f"{text}{piece}</span>", ""
            elif not closers and piece in CLOSERS and not text[-1:].isdigit():  # as in 6" nail
                text, closers = f'{text}<span class="speech">{piece}', CLOSERS[piece]
            else:
                text += piece
        marked.append(text + "</span>" * bool(closers) if part else "")
    return "".join(marked)
