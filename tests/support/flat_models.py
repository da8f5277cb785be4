"""Flat models whose true families are known, and random ones that have none."""

import random
from itertools import product
from math import inf

import numpy as np
from scipy.sparse import csr_array

from citeweave.optimization.linear import Axis, Group, LinearModel


class Sketch:
    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.variables = {}
        self.rows = []
        self.sense, self.offset = "minimize", 0.0

    def number(self, low=2, high=99):
        return self.random.randint(low, high)

    def variable(self, name, cost=0, lower=0, upper=inf, integer=False):
        self.variables[name] = (cost, lower, upper, integer)
        return name

    def group(self, stem, *sizes, binary=False):
        return {
            key if key[1:] else key[0]: self.variable(
                "_".join([stem, *map(str, key)]), self.number(), 0, 1 if binary else inf, binary
            )
            for key in product(*map(range, sizes))
        }

    def row(self, name, terms, lower=-inf, upper=inf):
        self.rows.append((name, terms, lower, upper))

    def model(self, scrambled=False):
        """Scrambling shuffles rows and columns, and leaves names that only count them."""
        names, rows = list(self.variables), list(self.rows)
        if scrambled:
            self.random.shuffle(names)
            self.random.shuffle(rows)
        self.true_stems = [name.split("_")[0] for name, *_ in rows]
        place = {name: at for at, name in enumerate(names)}
        entries = [(at, place[n], v) for at, row in enumerate(rows) for n, v in row[1].items()]
        at, columns, values = np.array(entries, dtype=float).reshape(-1, 3).T
        matrix = csr_array((values, (at.astype(int), columns.astype(int))), (len(rows), len(names)))
        cost, lower, upper, integer = np.array([self.variables[n] for n in names], dtype=float).T

        def axis(prefix, labels, *limits):
            labels = [f"{prefix}{n}" for n in range(len(labels))] if scrambled else labels
            return Axis([Group(label, 1) for label in labels], *limits)

        limits = np.array([row[2:] for row in rows], dtype=float).reshape(-1, 2).T
        return LinearModel(
            "sketch",
            self.sense,
            cost,
            self.offset,
            matrix,
            axis("C", names, lower, upper),
            axis("R", [row[0] for row in rows], *limits),
            integer.astype(bool),
        )


def transport(seed=0, plants=5, markets=8, balanced=False):
    s = Sketch(seed)
    ship = s.group("ship", plants, markets)
    for i in range(plants):
        supply = s.number(200, 300)
        row = {ship[i, j]: 1 for j in range(markets)}
        s.row(f"supply_{i}", row, supply if balanced else -inf, supply)
    for j in range(markets):
        demand = s.number()
        row = {ship[i, j]: 1 for i in range(plants)}
        s.row(f"demand_{j}", row, demand, demand if balanced else inf)
    return s


def balanced_transport(seed=0):
    return transport(seed, 6, 6, balanced=True)


def facility_location(seed=0, sites=4, clients=9):
    s = Sketch(seed)
    serve, build = s.group("serve", sites, clients, binary=True), s.group("y", sites, binary=True)
    demand = [s.number() for _ in range(clients)]
    for j in range(clients):
        s.row(f"served_{j}", {serve[i, j]: 1 for i in range(sites)}, 1, 1)
    for i in range(sites):
        load = {serve[i, j]: demand[j] for j in range(clients)}
        s.row(f"room_{i}", {**load, build[i]: -s.number(30 * clients, 50 * clients)}, upper=0)
        for j in range(clients):
            s.row(f"link_{i}_{j}", {serve[i, j]: 1, build[i]: -1}, upper=0)
    return s


def lot_sizing(seed=0, items=3, periods=7):
    s = Sketch(seed)
    make, stock = s.group("make", items, periods), s.group("stock", items, periods)
    setup = s.group("setup", items, periods, binary=True)
    hours = [s.number(2, 9) for _ in range(items)]
    for i, t in make:
        before, demand = {stock[i, t - 1]: 1} if t else {}, s.number()
        s.row(f"carry_{i}_{t}", {**before, make[i, t]: 1, stock[i, t]: -1}, demand, demand)
        s.row(f"force_{i}_{t}", {make[i, t]: 1, setup[i, t]: -1000}, upper=0)
    for t in range(periods):
        s.row(f"hours_{t}", {make[i, t]: hours[i] for i in range(items)}, upper=1000 * items)
    return s


def bin_packing(seed=0, items=9, bins=4):
    s = Sketch(seed)
    put, used = s.group("put", items, bins, binary=True), s.group("used", bins, binary=True)
    weights = [s.number(10, 50) for _ in range(items)]
    for i in range(items):
        s.row(f"placed_{i}", {put[i, b]: 1 for b in range(bins)}, 1, 1)
    for b in range(bins):
        s.row(f"fits_{b}", {put[i, b]: weights[i] for i in range(items)} | {used[b]: -150}, upper=0)
    return s


def network_design(seed=0, nodes=12, arcs=40):
    s = Sketch(seed)
    pairs = {(n, (n + 1) % nodes) for n in range(nodes)}
    while len(pairs) < arcs:
        pairs.add(tuple(s.random.sample(range(nodes), 2)))
    ends = [{} for _ in range(nodes)]
    for a, b in sorted(pairs):
        flow = s.variable(f"flow({a},{b})", s.number())
        built = s.variable(f"built({a},{b})", s.number(), 0, 1, True)
        ends[a][flow], ends[b][flow] = 1, -1
        s.row(f"open_{a}_{b}", {flow: 1, built: -s.number(50)}, upper=0)
    for n, terms in enumerate(ends):
        supply = -1 if n else nodes - 1
        s.row(f"node_{n}", terms, supply, supply)
    return s


AWKWARD = [
    "class",
    "model",
    "name",
    "1e5",
    "=SUM(A1)",
    "x'];import_os#",
    '"""',
    "{n}",
    "Zürich",
    "con",
    "x/1",
    "total",
]
_STEMS = ["x_{}_{}", "X0{}0{}", "f({},n{})", "sum{}.{}", "lambda[nan,Total{}{}]", "I{}_{}", "{}{}"]
_NUMBERS = [1, 1, 1, -1, -1, 2, 0.1, 1 / 3, -1e-9, 1.234, 123456789.125, 2.0**53 + 2, 1e15]


def jumble(seed):
    """With ranged, free, empty and repeated rows, unused variables and awkward names."""
    s = Sketch(seed)
    pick = s.random.choice
    names = s.random.sample(AWKWARD, s.number(1, len(AWKWARD)))
    for stem in s.random.sample(_STEMS, s.number(0, 4)):
        cells = product(range(s.number(1, 4)), range(s.number(2, 4)))
        names += [stem.format(*cell) for cell in cells if seed % 2 or s.random.random() < 0.8]
    for name in names:
        bounds = pick([(0, inf), (0, 1), (-inf, inf), (-inf, -2.5), (1, 1), (-3, 1 / 7)])
        s.variable(name, pick([0, *_NUMBERS]), *bounds, s.random.random() < 0.3)
    for family in range(s.number(0, 8)):
        pool = s.random.sample(names, s.number(1, len(names)))
        numbers, longest = s.random.sample(_NUMBERS, s.number(1, 3)), s.number(1, 6)
        kind = s.number(0, 4)
        for n in range(s.number(1, 7)):
            chosen = s.random.sample(pool, min(len(pool), s.number(longest // 3, longest)))
            limit = pick(numbers)
            limits = [(-inf, limit), (limit, inf), (limit, limit), (-2, abs(limit)), (-inf, inf)]
            terms = {name: pick(numbers) for name in chosen}
            for copy in range(pick([1, 1, 1, 2])):
                s.row(f"{AWKWARD[family]}_{n}_{copy}", terms, *limits[kind])
    s.sense, s.offset = pick(["minimize", "maximize"]), pick([0.0, -7.25, 0.1])
    return s
