"""The Ninety-Nine table, its set-up form and its review."""
