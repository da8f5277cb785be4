"""Greenhouse-gas forecasting: the program sees the past, and only the dates of the future."""

import numpy as np

from citeweave.discovery._domain import Dataset, Domain, Result
from citeweave.discovery._session import Session, checked
from citeweave.discovery.builtin._programs import program_of
from citeweave.discovery.builtin.gas_forecasting import _series
from citeweave.discovery.builtin.gas_forecasting._reading import read_series


def _evaluate(series: _series.Series, session: Session, rng: np.random.Generator) -> Result:
    years, values, wanted, truth = series
    answer = session.call("forecast", years=years, values=values, wanted=wanted)
    misses = np.clip(checked(answer, "The forecast", truth.shape) - truth, -1e100, 1e100)
    error, trivial = (float(np.sqrt(np.mean(each**2))) for each in (misses, values[-1] - truth))
    return Result(error, (trivial - error) / (trivial + error) if trivial + error else 0)


DOMAIN = Domain(
    name="gas_forecasting",
    goal="Forecast the concentration of a gas for years ahead, from its past readings, which may "
    "have gaps and outliers. The score is (t - e) / (t + e), where e is the forecast's root mean "
    "squared error, and t is that of repeating the last reading.",
    metric="root mean squared error",
    modules=program_of(__file__, "weighting", "features", "model"),
    fixed=program_of(__file__, "main"),
    datasets={
        "synthetic_co2": Dataset("generated, weekly, quickening, with strong seasons", _series.CO2),
        "synthetic_ch4": Dataset("generated, monthly, with a pause in its growth", _series.CH4),
        "synthetic_sf6": Dataset("generated, monthly, smooth, without seasons", _series.SF6),
        "synthetic_cfc11": Dataset("generated, monthly, rising and then falling", _series.CFC11),
        "synthetic_n2o": Dataset("generated, twice monthly, short, with outliers", _series.N2O),
    },
    evaluate=_evaluate,
    read_data=read_series,
)
