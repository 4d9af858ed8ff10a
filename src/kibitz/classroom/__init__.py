"""Checks a student's ring, stack or queue against its contract.

`checking.py` starts a process for each class. In it, `child.py` sets the limits and `examining.py`
does the work. The contract and its model are in `structures/own`, as the games use them too.
"""
