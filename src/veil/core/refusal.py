"""The one way in which Veil says no."""


class Refusal(Exception):
    """A plain sentence that names the cause. Whatever raised it has changed nothing.

    `field` is the dotted path of the value at fault, so that a page can answer beside it.
    """

    def __init__(self, sentence: str, field: str = "") -> None:
        super().__init__(sentence, field)
        self.sentence = sentence
        self.field = field

    def __str__(self) -> str:
        return self.sentence


class Forbidden(Refusal):
    """This seat has no right to the command, whatever the state of play."""


def require(truth: object, otherwise: str) -> None:
    if not truth:
        raise Refusal(otherwise)
