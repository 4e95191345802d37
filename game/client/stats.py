"""How a stat and its value are written on screen."""

from game.client.art.emoji import leading_emoji
from game.protocol import StatView


def stat_name(stat: StatView) -> str:
    return stat.said or stat.name.replace("_", " ")


def stat_mark(stat: StatView) -> str:
    """A stat's icon or, failing that, its name."""
    return leading_emoji(stat.icon) or stat_name(stat)


def stat_label(stat: StatView, capital: bool = False) -> str:
    """Its icon, if it has one, and its name."""
    name = stat_name(stat)
    return f"{leading_emoji(stat.icon)} {name.capitalize() if capital else name}".strip()


def amount_text(amount: float) -> str:
    """A stat's value in a few characters."""
    if abs(amount) >= 1e7:
        return f"{amount:.1e}"
    return f"{amount:,.0f}" if abs(amount) >= 10 else f"{round(amount, 1):g}"
