"""Image classification: the program sees held-out images, shuffled, and never their labels."""

import numpy as np

from citeweave.discovery._domain import Dataset, Domain, Result
from citeweave.discovery._session import Session, checked
from citeweave.discovery.builtin import _images
from citeweave.discovery.builtin._examples import read_examples
from citeweave.discovery.builtin._labelled import Labelled, accuracy_result
from citeweave.discovery.builtin._programs import program_of


def _evaluate(data: Labelled, session: Session, rng: np.random.Generator) -> Result:
    data = data.disguised(rng)
    session.call("fit", images=data.x, labels=data.y, classes=data.classes)
    answer = session.call("predict", images=data.held_x)
    logits = checked(answer, "The network's outputs", (len(data.held_y), data.classes))
    return accuracy_result(logits.argmax(axis=1), data.held_y)


DOMAIN = Domain(
    name="image_classification",
    goal="Train a small neural network to classify small images, in 25 epochs over several "
    "hundred examples. The score is accuracy on held-out images, rescaled so that always giving "
    "the commonest class scores 0.",
    metric="accuracy",
    modules=program_of(__file__, "preprocessing", "network", "loss", "optimiser"),
    fixed=program_of(__file__, "main"),
    datasets={
        "digits": Dataset("real handwritten digits, 8 by 8, 10 classes", _images.digits),
        "shapes": Dataset("generated outlines in any place, 12 by 12, 5 classes", _images.shapes),
        "glyphs": Dataset("generated pen strokes, 12 by 12, 12 classes", _images.glyphs),
        "textures": Dataset("generated noisy gratings, 10 by 10, 8 classes", _images.textures),
        "flags": Dataset("generated colour flags in poor light, 8 by 8, 10 classes", _images.flags),
    },
    evaluate=_evaluate,
    read_data=read_examples,
)
