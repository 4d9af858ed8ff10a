"""A room's rules, in words for its players and as keys for its host's form."""

from typing import Any

from pydantic import BaseModel, Field

from kibitz.ninety_nine import Rules, transcript
from kibitz.ninety_nine.house_rules import rules_to_table
from kibitz.ninety_nine.rules_page import how_to_play


class RulesPage(BaseModel):
    name: str
    is_built_in: bool
    sentences: list[str]
    cards: list[tuple[str, str]] = Field(description="What each rank does, and any odd card.")
    keys: dict[str, Any] = Field(description="To send as `house_rules`.")

    @staticmethod
    def of(rules: Rules, *, is_built_in: bool = False) -> "RulesPage":
        return RulesPage(
            name=rules.name,
            is_built_in=is_built_in,
            sentences=list(how_to_play(rules)),
            cards=list(transcript.effect_rows(rules).items()),
            keys=rules_to_table(rules, every_key=True),
        )
