"""A best-first search that visits every position it can reach, so that running out is a proof.

A node stores only its move. The search walks one game from node to node, undoing and redoing.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz.kernels.general.judging import LATENESS, cost, fingerprint
from kibitz.kernels.general.moves import list_moves
from kibitz.kernels.general.piles import lay, put_in_talon, u64
from kibitz.kernels.general.playing import make, undo_to
from kibitz.kernels.general.state import (
    DEEPEST,
    MOST_MOVES,
    MOVE,
    STOCK,
    TRAIL_ROWS,
    UNLIMITED,
    Game,
)
from kibitz.kernels.jit import kernel, routine

GOING, WON, LOST, FULL, CUT_SHORT = range(5)
#: Positions wait in a queue for their stage of the stock, at their cost. The stages take turns.
STAGES, COSTS, _TURN = 16, 8192, 64
DEAREST = 2**30
NODE = np.dtype([(name, np.int32) for name in ("parent", "move", "next", "depth", "length")], True)
BYTES_A_NODE = NODE.itemsize + 2 * 16
_COUNTERS = (
    *("nodes", "states", "depth", "stage", "turn", "is_cut", "longest"),
    *("fewest_left", "fewest_node"),
)
SEARCH = np.dtype(
    [
        *((name, np.int64) for name in _COUNTERS),
        ("cheapest", np.int64, STAGES),
        ("waiting", np.int64, STAGES),
        # The best-looking position of each stage. Its cost is kept as the room below `DEAREST`.
        ("best_looks", np.int64, STAGES),
        ("best_node", np.int64, STAGES),
        ("queues", np.int32, (STAGES, COSTS)),
        # From the root to the game's position: each node, and the trail's size there.
        ("path", np.int64, (DEEPEST + 1, 2)),
    ],
    align=True,
)
Records = NDArray[np.void]


class Work(NamedTuple):
    #: One record of `GAME`, and one of `SEARCH`.
    game: Records
    search: Records
    nodes: Records
    #: Fingerprints, in a table twice as long as `nodes`.
    seen: NDArray[np.uint64]


@kernel
def set_out(games: Records, cards: NDArray[np.int64]) -> None:
    """Each row of `cards` is a pile and a card. The talon's come in order, from its start."""
    game = games[0]
    for pile, card in cards:
        if pile == STOCK:
            game.cursor = game.talon_size
            put_in_talon(game, STOCK, card + 64 * (game.talon_size + 1))
        else:
            lay(game, pile, card)


@kernel
def advance(
    games: Records, searches: Records, nodes: Records, seen: NDArray[np.uint64], until: int
) -> int:
    """Search until `until` states have been met, and say how the search stands."""
    game, search = games[0], searches[0]
    if not search.nodes:
        search.fewest_left = DEAREST
        _meet(game, search, nodes, seen, 0, 0)
    while search.fewest_left and search.states < until:
        if search.nodes + MOST_MOVES // 8 > len(nodes):
            return FULL
        node = _take_best(search, nodes)
        if node < 0:
            return CUT_SHORT if search.is_cut else LOST
        _walk_to(game, search, nodes, node)
        if _is_outdone(game, seen):
            continue
        count, mark = list_moves(game), game.trail_size
        room = min(MOST_MOVES, len(nodes) - search.nodes)
        if count > room or search.depth == DEEPEST or mark > TRAIL_ROWS - 2_000:
            search.is_cut = True
            continue
        for at in range(count):
            move = game.moves[u64(at)]
            make(game, move)
            _meet(game, search, nodes, seen, node, move)
            undo_to(game, mark)
    return GOING if search.fewest_left else WON


@kernel
def go_to(games: Records, searches: Records, nodes: Records, node: int) -> None:
    """The game's trail then holds the moves from the root to this node."""
    _walk_to(games[0], searches[0], nodes, node)


@kernel
def move_over(seen: NDArray[np.uint64], larger: NDArray[np.uint64]) -> None:
    for at in range(len(seen)):
        if seen[at, 0]:
            slot = _slot(larger, seen[at, 0], seen[at, 1])
            larger[slot, 0], larger[slot, 1] = seen[at, 0], seen[at, 1]


@routine
def _meet(game: Game, search: Any, nodes: Any, seen: Any, parent: int, move: int) -> None:
    """Queue the game's position, unless it has been met, as early in the stock or earlier."""
    search.states += 1
    key, check = fingerprint(game)
    slot = _slot(seen, key, check)
    if seen[slot, 0] and seen[slot, 1] <= check:
        return
    length = nodes[u64(parent)].length + _length(game, search, move)
    if search.longest and length + game.left * game.counts_each_card >= search.longest:
        return
    seen[slot, 0], seen[slot, 1] = key, check
    number, looks = search.nodes, cost(game)
    search.nodes += 1
    if game.left < search.fewest_left:
        search.fewest_left, search.fewest_node = game.left, number
    jitter = int((key >> u64(40)) * u64(game.noise) >> u64(24))
    rank = max(0, min(COSTS - 1, looks + (length * game.weights[MOVE] >> 2) + jitter + COSTS // 8))
    stage = min(
        (game.talon_size - game.cursor + game.stage_cards - 1) // game.stage_cards, STAGES - 1
    )
    stage *= game.has_stages
    if DEAREST - looks > search.best_looks[u64(stage)]:
        search.best_looks[u64(stage)], search.best_node[u64(stage)] = DEAREST - looks, number
    node = nodes[u64(number)]
    node.parent, node.move, node.length = parent, move, length
    node.depth = nodes[u64(parent)].depth + 1 if number else 0
    node.next, search.queues[u64(stage), u64(rank)] = (
        search.queues[u64(stage), u64(rank)],
        number + 1,
    )
    if not search.waiting[u64(stage)] or rank < search.cheapest[u64(stage)]:
        search.cheapest[u64(stage)] = rank
    search.waiting[u64(stage)] += 1


@routine
def _length(game: Game, search: Any, move: int) -> int:
    """The moves that a person makes for this one, with its draws and the safe cards after it."""
    if not move:
        return 0
    mark, made = search.path[u64(search.depth), 1], 0
    for at in range(mark, game.trail_size):
        made += game.trail[u64(at), 0] == -1
    cards, stop, before = move >> 14 & 255, move >> 22, game.trail[u64(mark), 2] & 255
    passed = stop - before if stop < 256 else game.talon_size - before + stop - 256
    # A run that goes by way of the cells is counted card by card.
    extra = 2 * (cards - 1) if game.run_room else 0
    return made + extra + (passed + game.draw - 1) // game.draw  # type: ignore[no-any-return]


@routine
def _slot(seen: Any, key: np.uint64, check: np.uint64) -> np.uint64:
    size = u64(len(seen))
    slot = (key >> u64(32)) * size >> u64(32)
    while seen[slot, 0] and (seen[slot, 0] != key or seen[slot, 1] ^ check > LATENESS):
        slot = slot + u64(1) if slot + u64(1) < size else u64(0)
    return slot


@routine
def _is_outdone(game: Game, seen: Any) -> bool:
    """Whether the same position has since been met earlier in the stock."""
    if game.rows or not game.talon_size or game.first_recycles == UNLIMITED:
        return False
    key, check = fingerprint(game)
    return bool(seen[_slot(seen, key, check), 1] < check)


@routine
def _take_best(search: Any, nodes: Any) -> int:
    search.turn += 1
    for tried in range(STAGES + 1):
        if tried or search.turn % _TURN == 0:
            search.stage = (search.stage + STAGES - 1) % STAGES
        stage = u64(search.stage)
        if search.waiting[stage]:
            rank = u64(search.cheapest[stage])
            while not search.queues[stage, rank]:
                rank += u64(1)
            node: int = search.queues[stage, rank] - 1
            search.queues[stage, rank], search.cheapest[stage] = nodes[u64(node)].next, rank
            search.waiting[stage] -= 1
            return node
    return -1


@routine
def _walk_to(game: Game, search: Any, nodes: Any, node: int) -> None:
    """Back to where the two paths from the root part, and then down the other."""
    target = depth = nodes[u64(node)].depth
    while depth > search.depth or search.path[u64(depth), 0] != node:
        search.path[u64(depth), 0] = node
        node, depth = nodes[u64(node)].parent, depth - 1
    undo_to(game, search.path[u64(depth), 1])
    for at in range(depth + 1, target + 1):
        make(game, np.int64(nodes[u64(search.path[u64(at), 0])].move))  # type: ignore[arg-type]
        search.path[u64(at), 1] = game.trail_size
    search.depth = target
