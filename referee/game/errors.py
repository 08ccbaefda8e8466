class Nonsense(ValueError):
    """Input that cannot be recorded at all. A foul is not nonsense: it is recorded and ruled on.

    The message is a plain sentence for the person who typed it.
    """
