"""Making inputs for a task without a model, grading their validity, and shrinking them."""

from citeweave.coding.attacking._space import Space, input_space, size

__all__ = ["Space", "input_space", "size"]
