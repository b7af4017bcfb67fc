"""The Hardfall server: tables, their journal, and the command line."""

__version__ = "1.0.0"
