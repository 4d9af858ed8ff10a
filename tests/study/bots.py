"""Users' bots, good and bad."""

from kibitz.ninety_nine.bots import keeper

not_a_function = 3


def copycat(view):
    return keeper(view)


def chatty(view):
    print("thinking")
    return str(keeper(view)).lower()


def cheat(view):
    return None


def crasher(view):
    return view.hand[99]
