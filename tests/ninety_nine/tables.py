"""Tables set up by hand, and matches played by bots."""

from kibitz import Card, GameSim


def cards(text):
    return [Card.parse(code) for code in text.split()]


def table(hand, total=0, players="ABCD", rules="classic"):
    """A dealt round in which the first player holds `hand`."""
    game = GameSim(seed=1, rules=rules)
    for name in players:
        game.add_player(name)
    game.deal()
    game.players.first().cards = cards(hand)
    game.total = total
    return game


def steps(match, bot):
    """Play a match to its end, yielding before each play and each deal."""
    while not match.is_over:
        yield match
        if match.round.loser is None:
            match.push(bot(match.view(match.round.players.first().name)))
        else:
            match.next_round()
