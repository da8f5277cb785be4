"""Continual learning: each stage is a new process, and what passes between them is checked here.

The final weights are tested here too, so the program never sees a held-out row.
"""

from functools import partial

import numpy as np

from citeweave.discovery._domain import Dataset, Domain, Result
from citeweave.discovery._session import ModuleError, Session, checked
from citeweave.discovery.builtin import _images
from citeweave.discovery.builtin._labelled import Array, accuracy_result
from citeweave.discovery.builtin._programs import program_of
from citeweave.discovery.builtin.common import network
from citeweave.discovery.builtin.continual_learning import _streams
from citeweave.discovery.builtin.continual_learning._streams import STAGES, Stream, by_class

_ROOM = 40


def _evaluate(stream: Stream, session: Session, rng: np.random.Generator) -> Result:
    data, stages = stream.data, stream.stages
    weights = network.initialise(data.x.shape[1], data.classes, rng)
    matters = [np.zeros_like(each) for each in weights]
    remembered = np.zeros(0, int)
    for stage in np.unique(stages):
        rows = np.concatenate([remembered, np.flatnonzero(stages == stage)])
        given = {"x": data.x[rows], "labels": data.y[rows], "stages": stages[rows]}
        answer = session.call("learn", **given, weights=weights, matters=matters, room=_ROOM)
        session.forget()
        if not isinstance(answer, list) or len(answer) != 3:
            raise ModuleError("A stage must return its weights, importances and rows to remember.")
        weights = _shaped_like(weights, answer[0], "The weights")
        matters = _shaped_like(weights, answer[1], "The importances")
        chosen = checked(answer[2], "The rows to remember", (None,), below=len(rows))
        if len(chosen) > _ROOM:
            raise ModuleError(f"{len(chosen)} rows were kept, and there is room for {_ROOM}.")
        remembered = rows[chosen]
    with np.errstate(all="ignore"):
        return accuracy_result(network.forward(weights, data.held_x)[0].argmax(axis=1), data.held_y)


def _shaped_like(weights: list[Array], answer: object, what: str) -> list[Array]:
    if not isinstance(answer, list) or len(answer) != len(weights):
        raise ModuleError(f"{what} must be a list of {len(weights)} arrays.")
    return [checked(each, what, like.shape) for each, like in zip(answer, weights, strict=True)]


DOMAIN = Domain(
    name="continual_learning",
    goal=f"Train one small classifier on data that comes in up to {STAGES} stages, without "
    "forgetting. Each stage runs in a new process, which inherits only the weights, their "
    f"importances and {_ROOM} remembered rows. The score is the final accuracy on held-out rows "
    "from all stages, rescaled so that always giving the commonest class scores 0.",
    metric="accuracy",
    modules=program_of(__file__, "memory", "replay", "regulariser", "optimiser"),
    fixed=program_of(__file__, "main", "network", "loss"),
    datasets={
        "split_digits": Dataset(
            "real handwritten digits, two classes at a time", partial(by_class, _images.digits)
        ),
        "permuted_flags": Dataset(
            "generated colour flags, with pixels reordered in each stage", _streams.permuted_flags
        ),
        "split_glyphs": Dataset(
            "generated pen strokes, a few classes at a time", partial(by_class, _images.glyphs)
        ),
        "drifting_sensors": Dataset(
            "generated clusters, which turn further in each stage", _streams.drifting_sensors
        ),
    },
    evaluate=_evaluate,
    read_data=_streams.read_streams,
)
