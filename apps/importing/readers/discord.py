"""DiscordChatExporter's JSON, with the media folder that it can save."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import ijson

from apps.importing.readers.files import PICTURES, File, Files
from apps.importing.readers.inert import TAGS, Album, literally
from apps.importing.readers.records import OldPost, OldThread
from apps.markup.from_html import code, finished
from apps.markup.tags import web_address

NOT_WRITTEN = re.compile("Recipient|Channel|Guild|Call|ThreadCreated")  # such as "joined", "pinned"
PIECES = re.compile(
    r"(```.*?```|`[^`\n]+`|\[[^\[\]\n]+\]\(https?://[^\s()]+\)|https?://[^\s\[]+)", re.S
)
LONG_SPOILER = re.compile(r"\|\|(.+?)\|\|", re.S)
TIME = re.compile(r"<t:(\d{1,10})(?::\w)?>")
LINK = re.compile(r"https://(?:\w+\.)?discord(?:app)?\.com/channels/\w+/(\d+)(?:/(\d+))?")


def _prose(text: str) -> str:
    text = re.sub(TAGS, r"\\\g<0>", text.replace("\\[", "["), flags=re.M)
    text = re.sub(r"<a?(:\w+:)\d+>", r"\1", text)
    text = TIME.sub(lambda at: f"{datetime.fromtimestamp(int(at[1]), UTC):%F %H:%M} UTC", text)
    return re.sub(r"__(?=\S)(.+?)(?<=\S)__", r"[u]\1[/u]", text, flags=re.S)


def _piece(text: str) -> str:
    if text.startswith("```"):
        return finished(code(re.sub(r"^[a-z]*\n", "", text[3:-3])))
    if text.startswith("`"):
        return f"[tt]{literally(text[1:-1])}[/tt]"
    link = re.fullmatch(r"\[(.*)\]\((.*)\)", text)
    return f"[url={web_address(link[2])}]{_prose(link[1])}[/url]" if link else text


def _spoiler(found: re.Match[str]) -> str:
    """Our bars cover words within a line. Discord's go round paragraphs and code too."""
    is_a_block = "\n" in found[1] or "[code]" in found[1]
    return f"[spoiler]\n{found[1]}\n[/spoiler]" if is_a_block else found[0]


def markup(content: str) -> str:
    """Discord's Markdown is nearly ours. Its quotations end with their line."""
    parts = PIECES.split(content)
    text = "".join(
        _piece(part) if number % 2 else _prose(part) for number, part in enumerate(parts)
    )
    text = LONG_SPOILER.sub(_spoiler, text)
    text = re.sub(r"^>>> (.*)", r"[quote]\1\n[/quote]", text, flags=re.M | re.S)
    text = re.sub(r"^-# (.*)", r"[size=small]\1[/size]", text, flags=re.M)
    return re.sub(r"^(> .*\n)(?=[^>\n])", r"\1\n", text, flags=re.M)


def _attachment(attachment: dict[str, Any], album: Album) -> str:
    name, address = attachment.get("fileName") or "A file", attachment.get("url") or ""
    if name.lower().endswith(PICTURES):
        shown = album.show(address, name)
    else:
        link = web_address(address)
        shown = f"[url={link}]{literally(name)}[/url]" if link else f"({literally(name)})"
    return f"[spoiler]{shown}[/spoiler]" if name.startswith("SPOILER_") else shown


def _embed(embed: dict[str, Any]) -> str:
    """A bot's card, such as a roll. A link's preview says nothing that its link does not."""
    fields = ((each.get("name"), each.get("value")) for each in embed.get("fields") or ())
    footer = ("", (embed.get("footer") or {}).get("text"))
    lines = [
        text
        for title, words in [(embed.get("title"), embed.get("description")), *fields, footer]
        for text in (title and f"[b]{literally(title)}[/b]", words and markup(words))
        if text
    ]
    return "[quote]\n{}\n[/quote]".format("\n".join(lines)) if lines else ""


def _parts(message: dict[str, Any], album: Album) -> Iterator[str]:
    content, answered = message.get("content") or "", message.get("reference") or {}
    if message.get("type") == "Reply" and answered.get("messageId"):
        place = "/".join(
            str(answered.get(part) or 0) for part in ("guildId", "channelId", "messageId")
        )
        yield f"[size=small][url=https://discord.com/channels/{place}]In reply[/url][/size]"
    yield markup(content)
    if forwarded := message.get("forwardedMessage"):
        yield "[quote]\n{}\n[/quote]".format("\n".join(filter(None, _parts(forwarded, album))))
    yield from (_attachment(each, album) for each in message.get("attachments") or ())
    embeds = message.get("embeds") or ()
    yield from (_embed(each) for each in embeds if (each.get("url") or "\0") not in content)
    yield from (f"({literally(each.get('name') or '')})" for each in message.get("stickers") or ())


def _post(message: dict[str, Any], thread: OldThread, album: Album) -> OldPost:
    author, parts = message["author"], _parts(message, album)
    text = "\n".join(filter(None, parts))
    return OldPost(
        origin=f"Discord/{message['id']}",
        alias=f"Discord/p{message['id']}",
        tie=datetime.fromisoformat(message["timestamp"]).microsecond,
        thread=thread,
        author=author.get("nickname") or author["name"],
        when=message["timestamp"],
        text=text,
        pictures=album.pictures,
        links={
            m[0]: f"Discord/p{m[2]}" if m[2] else f"Discord/t{m[1]}" for m in LINK.finditer(text)
        },
    )


def read(file: File, files: Files) -> Iterator[OldPost]:
    with file.stream() as stream:
        channel = next(ijson.items(stream, "channel"))
        thread = OldThread(
            key=f"Discord/{channel['id']}",
            alias=f"Discord/t{channel['id']}",
            title=channel["name"],
            source="Discord",
            closed=bool(re.search("Direct|Private", str(channel.get("type")))),
        )
    with file.stream() as stream:
        for message in ijson.items(stream, "messages.item"):
            if not NOT_WRITTEN.match(str(message.get("type"))):
                yield _post(message, thread, Album(files, file))
