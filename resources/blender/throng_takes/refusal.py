"""The one error that the operators show to the user."""


class Refusal(Exception):
    """Something for the user to put right."""
