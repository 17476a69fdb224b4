"""Rules that suggest moves for `GIVENS; find EXPRESSION`. They are heuristics: the moves check all they say."""

#: Best first: what a student would rather write comes before what merely works.
ADDRESSES = tuple(
    f"{__name__}.{rule}"
    for rule in (
        "direct:first_terms",
        "periods:period",
        "periods:period_of_remainders",
        "telescopes:telescoping",
        "linear:linear_recurrence_first",
        "limits:attracting_fixed_point",
        "direct:short_search",
        "parts:part_by_part",
        "general:ask_for_general_term",
        "general:substitution",
        "linear:linear_recurrence",
        "direct:term_by_term",
        "direct:estimation",
        "constraints:constraints_first",
    )
)
