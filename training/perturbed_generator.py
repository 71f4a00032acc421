"""A random generator that reproduces a shape with slightly different dimensions."""

import numpy as np
from numpy.typing import ArrayLike

type Size = int | tuple[int, ...] | None


class PerturbedGenerator(np.random.Generator):
    """A generator whose discrete choices depend only on `seed`, while its `uniform` samples are perturbed.

    People sketch a part from memory, so a training pair can sketch a perturbed copy of the shape that it renders.

    Args:
        seed: The seed of the unperturbed samples.
        noise_level: The standard deviation of the perturbation, as a fraction of each sample's range.
        noise_seed: Together with `seed`, the seed of the perturbation.
    """

    def __init__(self, seed: int, noise_level: float = 0, noise_seed: int = 0) -> None:
        super().__init__(np.random.PCG64(seed))
        self._noise_level = noise_level
        self._noise_rng = np.random.default_rng([seed, noise_seed])

    def uniform(self, low: ArrayLike, high: ArrayLike, size: Size = None) -> np.ndarray:
        """Override `Generator.uniform` to add Gaussian noise, clipping the result to [low, high]."""
        samples = super().uniform(low, high, size)
        noise = self._noise_rng.normal(0, self._noise_level, np.shape(samples)) * np.subtract(high, low)
        return np.clip(samples + noise, low, high)

    def draw_log_uniform(self, low: ArrayLike, high: ArrayLike, size: Size = None) -> np.ndarray:
        """Return perturbed samples whose logarithms are uniform between those of `low` and `high`."""
        return np.exp(self.uniform(np.log(low), np.log(high), size))

    def draw_perturbed_count(self, minimum: int, maximum: int) -> int:
        """Return a perturbed number of repetitions, from `minimum` to `maximum` inclusive.

        Later draws must not depend on the result, or the perturbed and unperturbed sequences would diverge.
        """
        return round(self.uniform(minimum, maximum))

    def draw_key(self, probabilities: dict[str, float]) -> str:
        """Return a key of `probabilities`, selected with the probability that it maps to. It is not perturbed."""
        return str(self.choice(list(probabilities), p=list(probabilities.values())))

    def draw_omission(self) -> bool:
        """Return whether to omit a component of the shape, which has probability `noise_level` / 3."""
        return self._noise_rng.random() < self._noise_level / 3
