"""The rules, best first. A rule that is listed twice offers a side goal first, and then uses what came of it."""

_FORMULA = (
    "guessing:early_fault",
    "linear:telescoping",
    "linear:vanishing_ratio",
    "linear:characteristic_roots",
    "rewriting:iterates",
    "rewriting:definitions",
    "residues:periodic",
    "residues:split_by_residue",
    "linear:summing_factor",
    "rewriting:shift_and_subtract",
    "rewriting:rule_for_the_sums",
    "rewriting:naming_a_block",
    "rewriting:solving_for_the_last_term",
    "nonlinear:logarithm",
    "nonlinear:reciprocal",
    "nonlinear:fixed_points",
    "nonlinear:squaring",
    "nonlinear:naming_the_root",
    "trigonometric:multiple_angle",
    "trigonometric:sum_of_reciprocals",
    "nonlinear:rescaling",
    *["linear:reduction_of_order"] * 2,
    *["nonlinear:neighbours"] * 2,
    "rewriting:hidden_linear_rule",
    *["systems:one_after_the_other"] * 2,
    "systems:uncoupling",
    "guessing:guess_and_induct",
    "linear:open_sum",
    "guessing:late_fault",
)
_SHOW = (
    "statements:directly",
    "statements:through_counting",
    "statements:through_bounds",
    "statements:through_general_terms",
)

ADDRESSES = {
    kind: tuple(f"got_tasks.recurrence.rules.{rule}" for rule in rules)
    for kind, rules in (("formula", _FORMULA), ("show", _SHOW))
}
