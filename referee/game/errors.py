import re

# A message quotes what was typed, which must not steer a terminal or fail to encode.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


class Nonsense(ValueError):
    """Input that cannot be recorded at all. A foul is not nonsense: it is recorded and ruled on.

    The message is a plain sentence for the person who typed it.
    """

    def __str__(self) -> str:
        return printable(super().__str__())
