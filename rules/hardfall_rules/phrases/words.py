"""Cuts text, as keyboards, phones and chat boxes produce it, into words and numbers."""

import re
from unicodedata import normalize

from .grammar import may_name_a_spell

# Not NFKC, which would read 40² as 402.
_PLAIN_CHARACTERS: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # Full-width ASCII.
    **dict.fromkeys(map(ord, "`\xb4\u02b9\u02bc\u2018\u2019\u201b\u2032"), "'"),
    **dict.fromkeys(map(ord, "\xab\xbb\u201c\u201d\u201e\u2033"), '"'),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63"), "-"),
    **dict.fromkeys(map(ord, "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")),  # Invisible.
    0x2026: "...",
}

# What no branch matches is punctuation, and only separates.
_WORD = re.compile(
    r"""
      (?:not?|without)[,.;:!?)]         # "no, braced" must not be read as "no braced"
    | w/o?(?![a-z])
    | [^\W\d_]+ (?:'[^\W\d_]+)*
      (?:\.\d+)?                        # "fell.40" is neither 40 nor 0.40, but a slip
    | (?:(?<![\w-])-)?                  # A minus sign touches its number and nothing else
      (?:(?<!\.)\.|(?<=[ ]),)? [0-9]+ (?:[.,/][0-9]+|[ ][0-9]{3}(?![0-9]))* (?:e[-+]?[0-9]+)?
    | -{1,3}(?=[ (]{0,2}\.?\d)          # Any other dash before a number is left to the grammar
    | (?<=\d)'+ | (?<=\d[ ])'+
    | [^-\s,.;:!?()\[\]"'=_]
    """,
    re.VERBOSE,
)
_SHORTHAND = {"w/": "with", "w/o": "without", "@": "at", "&": "and", "~": "about"}
_SHORTHAND |= {"--": "-", "---": "-"}


class Words:
    """The words of a text, and the `keys` by which the grammar knows them."""

    __slots__ = ("_text", "keys", "typed")

    def __init__(self, text: str) -> None:
        if not text.isascii() or "`" in text:
            text = normalize("NFC", text.translate(_PLAIN_CHARACTERS))
        self._text = " ".join(text.casefold().split())
        self.typed: list[str] = _WORD.findall(self._text)
        self.keys = [word if word.isalpha() else _key(word) for word in self.typed]
        if "spell" in self.keys:  # Only then is an unknown word taken for a name.
            self.keys = ["UNKNOWN" if may_name_a_spell(key) else key for key in self.keys]

    def quote(self, start: int, stop: int) -> str:
        """These words for a message: short, and safe to print."""
        found = list(_WORD.finditer(self._text))
        text = self._text[found[start].start() : found[stop - 1].end()]
        text = text if len(text) <= 50 else f"{text[:47]}..."
        return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + '"'


def _key(word: str) -> str:
    if word[0] in "-.,0123456789" and word[-1].isdigit():
        return "NEGATIVE" if word[0] == "-" else "NUMBER"
    return _SHORTHAND.get(word, word)
