"""Fitting a short list of rules to the values of moves at many decisions.

Ganzfried and Yusuf (2017, "Computing Human-Understandable Strategies: Deducing Fundamental Rules of Poker
Strategy") fitted small decision trees to solved games. Here a list is changed one rule at a time. For each
place in it and each template, one pass over the decisions sums what the template would gain, by every pair of
facts. Running totals of those sums then give the gain of every rule with up to two conditions.
"""

from itertools import combinations

import numpy as np

from benchmarks.lessons.rules import MAX_RULES, Rule, Topic, Vocabulary, applies, best_of, kernel
from benchmarks.lessons.simulation import Simulation

# What a longer list must gain to be worth remembering, as a share of games won.
COST_OF_RULE = 0.004
COST_OF_CONDITION = 0.003


def cost(vocabulary: Vocabulary, rules: list[Rule]) -> float:
    """Return the share of games that we would give up so as not to have to remember these rules."""
    effort = sum(len(rule.conditions) + vocabulary.templates[rule.template] for rule in rules)
    return COST_OF_RULE * len(rules) + COST_OF_CONDITION * effort


class Decisions:
    """The decisions of one topic, with each move's value. Values are scaled so that they sum to a game's."""

    def __init__(self, simulation: Simulation, topic: Topic, states, seats, values) -> None:
        self.vocabulary = vocabulary = simulation.vocabulary
        self.topic = topic
        phases = simulation.phases(states)
        chosen = np.isin(phases, [vocabulary.phases.index(phase) for phase in topic.phases])
        first = list(vocabulary.templates).index(next(iter(topic.templates)))
        self._templates = range(first, first + len(topic.templates))
        counts, facts, scores = simulation.describe(states[chosen], seats[chosen], self._templates)
        self._columns = phases[chosen], counts, facts, scores, values[chosen], first
        bins = [np.searchsorted(limits, facts[:, n]) for n, limits in enumerate(vocabulary.facts.values())]
        self._bins = np.stack(bins, axis=1).astype(np.int8)

    def value(self, rules: list[Rule]) -> float:
        """Return the summed value of the moves that the rules make."""
        return float(self._values(rules).sum())

    def _values(self, rules: list[Rule]) -> np.ndarray:
        """Return the value of following the rules at each decision."""
        found = np.zeros(len(self._bins))
        _write_values(self._columns, self.vocabulary.encode(rules), found)
        return found

    def edits(self, rules: list[Rule]) -> list[tuple[float, list[Rule]]]:
        """Return lists that drop, add or replace one rule, best first, each with its gain less its cost."""
        own = [place for place, rule in enumerate(rules) if rule.phases[0] in self.topic.phases]
        dropped = [(rules[:place] + rules[place + 1 :], place) for place in own]
        openings = [*dropped]
        if len(rules) < MAX_RULES:
            openings += [(rules, place) for place in (*own, own[-1] + 1 if own else len(rules))]
        found = [(self.value(shorter), shorter) for shorter, _ in dropped]
        for base, place in openings:
            values = self._values(base)
            for template in self.topic.templates:
                gain, rule = self._best_rule(base, place, template, values)
                found.append((values.sum() + gain, [*base[:place], rule, *base[place:]]))
        now = self.value(rules) - cost(self.vocabulary, rules)
        net = [(value - cost(self.vocabulary, edited) - now, edited) for value, edited in found]
        return sorted((edit for edit in net if edit[1] != rules), key=lambda edit: -edit[0])

    def _best_rule(self, base: list[Rule], place: int, template: str, values) -> tuple[float, Rule]:
        """Return the best rule with this template to put in at one place of a list, and what it gains."""
        vocabulary, phases = self.vocabulary, self.topic.phases
        facts, bins = list(vocabulary.facts.items()), max(map(len, vocabulary.facts.values())) + 1
        sums = np.zeros((len(vocabulary.phases), len(facts), len(facts), bins, bins))
        index = list(vocabulary.templates).index(template)
        _sum_gains(self._columns, self._bins, vocabulary.encode(base), place, index, values, sums)
        # The conditions on a fact, as the bins that each lets through: none, then `<=`, then `>=`.
        at_most = np.tri(bins - 1, bins)
        passes = np.concatenate([np.ones((1, bins)), at_most, 1 - at_most])
        charge = COST_OF_CONDITION * (np.arange(len(passes)) > 0)
        best = []
        for some in (some for size in range(len(phases)) for some in combinations(phases, size + 1)):
            gains = passes @ sums[[vocabulary.phases.index(phase) for phase in some]].sum(axis=0) @ passes.T
            net = gains - charge[:, None] - charge
            at = np.unravel_index(net.argmax(), net.shape)
            best.append((net[at], len(some), gains[at], some, at))
        _, _, gain, some, at = max(best)
        conditions = []
        for (fact, limits), choice in ((facts[at[0]], at[2]), (facts[at[1]], at[3])):
            if choice:
                is_above, cut = divmod(choice - 1, bins - 1)
                limit = limits[min(cut, len(limits) - 1)]
                conditions.append((fact, ">=", limit + 1) if is_above else (fact, "<=", limit))
        return float(gain), Rule(some, tuple(conditions), template)


@kernel
def _narrow(columns, row, kept, rules):
    """Return the moves of one decision that are left of `kept` once these rules have applied."""
    phases, counts, facts, scores, _, first_template = columns
    for rule in rules:
        if kept & kept - 1 == 0 or rule.phases == 0:
            break
        if applies(rule, phases[row], facts[row]):
            kept = best_of(kept, scores[rule.template - first_template, row], counts[row])
    return kept


@kernel
def _mean_value(values, kept, count):
    """Return the mean value of the moves in the bit mask `kept`."""
    total, moves = 0.0, 0
    for place in range(count):
        if kept >> place & 1:
            total, moves = total + values[place], moves + 1
    return total / moves


@kernel
def _write_values(columns, rules, found):
    """Write the value of following the rules at each decision into `found`."""
    _, counts, _, _, values, _ = columns
    for row in range(len(found)):
        found[row] = _mean_value(
            values[row], _narrow(columns, row, (1 << counts[row]) - 1, rules), counts[row]
        )


@kernel
def _sum_gains(columns, bins, rules, place, template, before, sums):
    """Add what a template at `place` gains at each decision to `sums[phase, fact, fact, bin, bin]`."""
    phases, counts, _, scores, values, first_template = columns
    for row in range(len(before)):
        left = _narrow(columns, row, (1 << counts[row]) - 1, rules[:place])
        kept = best_of(left, scores[template - first_template, row], counts[row])
        if kept == left:
            continue
        gain = _mean_value(values[row], _narrow(columns, row, kept, rules[place:]), counts[row]) - before[row]
        if gain != 0:
            for one in range(bins.shape[1]):
                for other in range(one + 1):
                    sums[phases[row], one, other, bins[row, one], bins[row, other]] += gain
