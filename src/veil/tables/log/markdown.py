"""A recap as Markdown, fit to post."""

import re

from msgspec import Struct

from veil.tables.log.recaps import Beat, Recap


class Session(Struct, frozen=True):
    number: int
    title: str
    markdown: str


def written_up(table_name: str, recap: Recap) -> Session:
    heading = f"# {_escaped(table_name)}: session {recap.number}"
    text = "\n\n".join([heading, *map(_block, recap.beats)]) + "\n"
    return Session(recap.number, f"Session {recap.number}", text)


def _escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup, a link or a mention."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$]|(?<=\w):(?=//)", r"\\\g<0>", " ".join(text.split()))
    text = re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)
    return text.replace("@", "@\u200b")


def _block(beat: Beat) -> str:
    text = f"{beat.text} “{beat.quote}”" if beat.quote else beat.text
    paragraphs = [_escaped(part) for part in re.split(r"\n\s*\n", text)]
    match beat.kind:
        case "adventure" | "scene":
            return f"## {_escaped(text)}"
        case "choice":
            return f"*{_escaped(text)}*"
        case "slain":
            return f"**{_escaped(text)}**"
        case "said":
            paragraphs[0] = f"**{_escaped(beat.who)}:** {paragraphs[0]}"
    if beat.kind in ("said", "written", "death"):
        return "\n>\n".join(f"> {part}" for part in paragraphs)
    return "\n\n".join(paragraphs)
