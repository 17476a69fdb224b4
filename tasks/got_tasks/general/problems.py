"""Generated word problems."""

from random import Random

from got.extending.grading import Example

_GOODS = ("lamps", "kettles", "rugs", "chairs", "clocks")


def generate(rng: Random) -> Example:
    """A stock that changes several times, so that each step rests on the last."""
    goods, stock = rng.choice(_GOODS), rng.randint(20, 200)
    events = [f"A shop has {stock} {goods}."]
    for _ in range(rng.randint(2, 5)):
        event, stock = _event(rng, stock)
        events.append(event)
    return Example(f"{' '.join(events)} How many {goods} does it have now?", str(stock))


def _event(rng: Random, stock: int) -> tuple[str, int]:
    crates, size, sold = rng.randint(2, 9), rng.randint(6, 24), rng.randint(0, stock // 2) + 2
    events = [(f"Then it receives {crates} crates of {size} each.", stock + crates * size)]
    events += [(f"Then it sells {sold} of them.", stock - sold)] if sold < stock else []
    events += [(f"Then it sells 1/{part} of its stock.", stock - stock // part) for part in (3, 4) if stock % part == 0]
    return rng.choice(events)
