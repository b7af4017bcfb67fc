"""Events as a GM types them, and back again."""

from .describing import describe
from .parsing import MAX_PHRASE_LENGTH, Phrase, PhraseError, parse

__all__ = ["MAX_PHRASE_LENGTH", "Phrase", "PhraseError", "describe", "parse"]
