from bluffhouse.conformance import Conformance


class TestKuhn(Conformance):
    name = "kuhn"
