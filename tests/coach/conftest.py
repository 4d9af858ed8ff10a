from tests.coach.looking import brief_look_ahead  # noqa: F401
