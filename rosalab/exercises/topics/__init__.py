"""The labs' exercises. Each is a right answer, its inputs, its usual mistakes and its hints."""

from . import (  # noqa: F401
    beyond_tikhonov,
    function_spaces,
    kernels,
    learned_features,
    learning_theory,
    least_squares,
    local_methods,
    real_data,
    sparsity_and_pca,
    validation,
)
