"""When the stock may be drawn from, and the waste recycled."""

from kibitz.solitaire.board import Board
from kibitz.solitaire.building import Refusal
from kibitz.text import count


def draw_refusal(board: Board) -> Refusal | None:
    if not board.variant.stock:
        return Refusal("no-stock", "this game has no stock")
    if board.stock.is_empty():
        advice = "" if recycle_refusal(board) else ": recycle the waste to go round again"
        return Refusal("stock-empty", f"the stock is empty{advice}")
    if board.variant.stock_deals == "full-rows":
        sizes = [len(pile.stack) + len(pile.queue) for pile in board.tableaus.values()]
        if 0 in sizes and sum(sizes) >= len(sizes):
            return Refusal("fill-spaces", "every space must be filled before the stock deals")
    return None


def recycle_refusal(board: Board) -> Refusal | None:
    if not board.variant.stock:
        return Refusal("no-stock", "this game has no stock")
    if not board.variant.draws_to_waste:
        return Refusal("no-passes", "the stock is dealt only once in this game")
    if not board.stock.is_empty():
        return Refusal("stock-not-empty", "the waste is recycled only when the stock is empty")
    if board.waste.is_empty():
        return Refusal("empty-pile", "the waste is empty, so there is nothing to recycle")
    if board.pass_number == board.variant.passes:
        allowed = count(board.pass_number, "pass", "passes")
        return Refusal("no-passes", f"no passes left: this game allows {allowed}")
    return None
