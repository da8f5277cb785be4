"""Edits whose worth is known: some work in general, and some only on their meta-train data."""

from dataclasses import dataclass

from citeweave.discovery import Gain, TaskSpec, compare, domains, score

_SPECTRUM = """
def features(images):
    centred = images - images.mean(axis=(1, 2), keepdims=True)
    spectrum = abs(np.fft.rfft2(centred, axes=(1, 2), norm="ortho"))
    return np.hstack([images.reshape(len(images), -1) - 0.5, 2 * spectrum.reshape(len(images), -1)])
"""
_TURNED = """
def augment(images, rng):
    return np.rot90(images[:, :: rng.choice([1, -1])], rng.integers(4), axes=(1, 2))
"""
_ROBUST_AND_RECENT = """
def weights(times, values):
    nearby = np.lib.stride_tricks.sliding_window_view(np.pad(values, 4, "edge"), 9)
    misses = abs(values - np.median(nearby, axis=1))
    return np.exp2(times / 2) / (1 + (misses / (4 * misses.mean() + 1e-9)) ** 4)
"""
_ALWAYS_QUICKENING = """
_fitted = forecast
def forecast(past, values, weights, future, rng):
    return _fitted(past, values, weights, future, rng) + 0.03 + 0.15 * future[:, 1]
"""
_FITTED_KERNEL = """
def _matern(a, b, length):
    r = np.sqrt(5 * ((a[:, None] - b) ** 2).sum(axis=2)) / length
    return (1 + r + r**2 / 3) * np.exp(-r)

class Surrogate:
    def __init__(self, points, values, rng):
        def fit(length):
            kernel = _matern(points, points, length) + 1e-7 * np.eye(len(points))
            inverse = np.linalg.inv(kernel)
            size = values @ inverse @ values / len(points)
            return len(points) * np.log(size) + np.linalg.slogdet(kernel)[1], length, size, inverse

        _, self.length, self.size, self.inverse = min(map(fit, (0.2, 0.35, 0.6, 1, 2)))
        self.points, self.values = points, values

    def predict(self, points):
        likeness = _matern(points, self.points, self.length)
        shares = likeness @ self.inverse
        variance = self.size * np.maximum(1 - (shares * likeness).sum(axis=1), 0)
        return shares @ self.values, np.sqrt(variance) / 2
"""
_NEAR_THE_CENTRE = """
def next_point(worth, points, values, rng):
    candidates = rng.uniform(0.38, 0.62, (500, points.shape[1]))
    return candidates[worth(candidates).argmax()]
"""


@dataclass(frozen=True)
class Plant:
    about: str
    is_real: bool
    domain: str
    train: tuple[str, ...]
    """The domain's other data sets are meta-test."""
    module: str
    addition: str
    """Appended to the baseline, whose functions it replaces."""

    def gain(self, phase, sandbox, seeds) -> Gain:
        domain = domains()[self.domain]
        test = tuple(name for name in domain.datasets if name not in self.train)
        spec = TaskSpec(domain=self.domain, editable=(self.module,), train=self.train, test=test)
        edited = {self.module: domain.modules[self.module] + self.addition}
        attempt, baseline = (score(spec, m, phase, sandbox, seeds=seeds) for m in (edited, {}))
        if attempt.error:
            raise RuntimeError(attempt.error)
        return compare(attempt, baseline)


_IMAGES = ("image_classification", ("shapes",), "preprocessing")
_GASES = ("gas_forecasting", ("synthetic_co2", "synthetic_sf6"))
_SEARCH = ("bayesian_optimisation", ("ackley",))

PLANTS = (
    Plant("adds each image's spectrum", True, *_IMAGES, _SPECTRUM),
    Plant("turns and mirrors images", False, *_IMAGES, _TURNED),
    Plant("trusts recent readings, not outliers", True, *_GASES, "weighting", _ROBUST_AND_RECENT),
    Plant("assumes that growth quickens", False, *_GASES, "model", _ALWAYS_QUICKENING),
    Plant("fits its kernel, and explores less", True, *_SEARCH, "surrogate", _FITTED_KERNEL),
    Plant("searches only the centre", False, *_SEARCH, "search", _NEAR_THE_CENTRE),
)
