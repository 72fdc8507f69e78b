"""How far to trust odds that were sampled."""

from math import sqrt


def margin_of_error(wins: float, fights: int) -> float:
    """Half the width of Agresti and Coull's 95% interval, which isn't nil when one side wins every time.

    >>> round(margin_of_error(500, 1000), 3), round(margin_of_error(1000, 1000), 3)
    (0.031, 0.003)
    """
    middle = (wins + 2) / (fights + 4)
    return 1.96 * sqrt(middle * (1 - middle) / (fights + 4))
