"""Ruling again on what was logged, through the table that serves live games.

reading -> entries  (an export or the journal) -> turns, each with its differences
        -> stream   (bare messages, paired with their answers)
"""
