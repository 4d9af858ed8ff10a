"""Students' files, good and bad."""

FIRST = "def bot(view):\n    return view.legal_moves[0]\n"
HELPED = "def bot(view):\n    import helpers\n    return view.legal_moves[helpers.PLACE]\n"


def doing(body, before=""):
    return f"{before}\ndef bot(view):\n    {body}\n    return view.legal_moves[0]\n"


WORKING = {
    "ann/bot.py": HELPED,
    "bob/bot.py": "from kibitz.ninety_nine.bots import keeper as bot",
    # Its name must not hide Python's own module from the files beside it.
    "random.py": doing("return random.choice(view.legal_moves)", "import random"),
    "remembers.py": doing(
        "seen.append(0); return view.legal_moves[len(seen) % len(view.legal_moves)]", "seen = []"
    ),
    "sets.py": doing("print('♦' * 999); return next(iter(set(view.legal_moves)))"),
    "vandal.py": doing(
        "random.seed(); view.rules.effects.clear(); object.__setattr__(view, 'total', 0)",
        "import random",
    ),
}
WORKING |= {f"student{number}/bot.py": HELPED for number in range(15)}
OTHER_FILES = {
    **{f"student{number}/helpers.py": f"PLACE = {-(number % 2)}" for number in range(15)},
    "ann/helpers.py": "PLACE = -1",
    "ann/test_bot.py": "from bot import bot",
    "cy/bot.py": FIRST.replace("def bot", "def my_bot"),
    "__MACOSX/ann/bot.py": "\0",
    "notes.txt": FIRST,
}
#: Each with words from the reason for which it is disqualified.
FAULTY = {
    "crash.py": (doing("view.hand[9]"), "IndexError: tuple index out of range (crash.py, line 3)"),
    "late/bot.py": (doing("assert view.total < 99"), "AssertionError"),
    "cheat.py": (
        doing(
            "object.__setattr__(view, 'legal_moves', (Move.parse('AS:50'),))",
            "from kibitz.ninety_nine import Move",
        ),
        "made an illegal move",
    ),
    "loop.py": (doing("while True: pass"), "over 0.1 s for one move (loop.py, line 3)"),
    "loop_in_c.py": (doing("sum(range(10**18))"), "ran out of time"),
    "asleep.py": ("import time\ntime.sleep(999)\n" + FIRST, "1 s for loading (asleep.py, line 2)"),
    "asks.py": (doing("input()"), "nobody is there to answer input()"),
    "dies.py": (doing("os._exit(0)", "import os"), "exited"),
    "syntax.py": ("def bot(view)\n", "SyntaxError: expected ':' (syntax.py, line 1)"),
}


def write(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    return folder
