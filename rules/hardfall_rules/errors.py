"""The one error that the rules raise."""


class RulesError(ValueError):
    """Input that cannot be ruled on. The message is one line that names the cause."""
