"""The `??` cards of a position of the player's own, as a client is told of them."""

from pydantic import BaseModel, Field

from kibitz.cards.lists import codes
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.solitaire.positions import PlaceName


class AskedCard(BaseModel):
    place: PlaceName
    depth: int = Field(description="How many cards lie on it.")
    is_optional: bool = Field(description="It may be answered with `??`.")
    question: str


class Naming(BaseModel):
    asked: list[AskedCard] = Field(description="No move is legal until these are named, in order.")
    unnamed: list[str] = Field(description="The cards that a `??` could be.")
    named: list[str] = Field(description="The names given so far, which can be corrected.")
    can_unname: bool = Field(description="A name came last, so Undo should ask for `unname`.")

    @staticmethod
    def of(table: SolitaireTable) -> "Naming | None":
        game = table.game
        if not (game.layout.has_unknown or game.named):
            return None
        return Naming(
            asked=[
                AskedCard(
                    place=each.place,
                    depth=each.depth,
                    is_optional=each.is_optional,
                    question=each.question,
                )
                for each in game.asked
            ],
            unnamed=codes(game.unnamed),
            named=codes(game.named),
            can_unname=table.can_unname,
        )
