"""Kernel RLS: the boundary, the errors along λ, and the spectrum that λ filters."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.linalg import lapack, qr

from ..._core.checks import Array
from ..._numerics.kernel_matrices import Kernel
from ..._numerics.spectrum import Spectrum
from ...analysis.leave_one_out import from_spectrum
from ...analysis.shortcuts import filtered, kernel_sums
from ...learners.kernel_rls import KernelRLS
from ...learners.kernels import Gaussian, Linear, Polynomial
from ...plot.panel import Panel
from ...plot.theme import GREY, INK
from ..controls import Changes, Choice, Control, Settings, Slider, log_steps
from ..plane.scene import Scene
from ..plane.tuning import Tuning, TuningExplorer

LAMS = (0.0, *log_steps(1e-8, 10, 6))
_ZERO_AT = 1e-9  # λ = 0 has no place on a log axis, so it gets this one
_MANY = 400  # beyond this many points, the curves wait for the slider to rest


class KernelRLSExplorer(TuningExplorer):
    """Kernel RLS in the plane: explore.kernel_rls(sigma=0.5, lam=1e-3), or with your X, y."""

    name = "kernel_rls"
    parameter, axis_label = "lam", ""
    layout = [["sample", "population", "errors"], ["sample", "population", "spectrum"]]

    def learner_controls(self, s: Settings, scene: Scene) -> Iterator[Control]:
        kernels = {"gaussian": "Gaussian", "polynomial": "polynomial", "linear": "linear"}
        yield Choice("kernel", "kernel", kernels, start="gaussian", folded=True)
        yield Slider("lam", "regularization λ", LAMS, start=1e-2, beyond="allow")
        widths, shown = log_steps(0.03 * scene.unit, 20 * scene.unit, 20), s["kernel"] == "gaussian"
        yield Slider(
            "sigma", "width σ", widths, start=scene.unit / 2, beyond="allow", visible=shown
        )
        yield Slider("degree", "degree", range(1, 11), start=3, visible=s["kernel"] == "polynomial")

    def learner(self, s: Settings) -> KernelRLS:
        kernels: dict[str, Kernel] = {"linear": Linear(), "polynomial": Polynomial(s["degree"])}
        return KernelRLS(kernels.get(s["kernel"], Gaussian(s["sigma"])), s["lam"])

    def spectrum(self, s: Settings, scene: Scene) -> Spectrum:
        kernel, X = self.learner(s).kernel, scene.X
        return self.remember(
            "spectrum", (scene, kernel), lambda: _decompose(kernel(X, X)), len(X) > _MANY
        )

    def degrees_of_freedom(self, s: Settings, scene: Scene) -> float:
        return self.spectrum(s, scene).degrees_of_freedom(len(scene.y) * s["lam"])

    def curves_may_lag(self, scene: Scene) -> bool:
        return len(scene.y) > _MANY

    def sweep(self, s: Settings, scene: Scene, values: Any, Y: Array, queries: Array) -> Array:
        spectrum = self.spectrum(s, scene)
        gains = np.array([spectrum.tikhonov(len(Y) * lam) for lam in values])
        return kernel_sums(self.learner(s).kernel, scene.X, filtered(spectrum, gains, Y), queries)

    def leave_one_out(self, s: Settings, scene: Scene, values: Any, Y: Array) -> Array:
        K = self.learner(s).kernel(scene.X, scene.X)
        return from_spectrum(K, self.spectrum(s, scene), values, Y)

    def draw(self, panels: dict[str, Panel], s: Settings, result: Tuning) -> None:
        super().draw(panels, s, result)
        panel, lam, spectrum = panels["spectrum"], s["lam"], self.spectrum(s, result.scene)
        axis = self.parameter_axis()
        axis["xlabel"] = "λ, and eigenvalues s"
        panel.axes("Filter s/(s + λ)", ylabel="", ylim=(-0.1, 1.1), yticks=[0, 1], **axis)
        along = np.geomspace(axis["xlim"][0], axis["xlim"][1], 100)
        eigenvalues = spectrum.s[spectrum.s > 0] / len(spectrum.s)
        panel.vline(self.position(lam), linewidth=0.8)
        panel.line(along, along / (along + lam), color=GREY, linewidth=1.2)
        passed = eigenvalues / (eigenvalues + lam)
        label = "eigenvalues of K/n"
        panel.points(np.c_[eigenvalues, passed], color=INK, markersize=4, label=label)

    def parameter_axis(self) -> Changes:
        ticks = {_ZERO_AT: "0", 1e-6: "10⁻⁶", 1e-3: "10⁻³", 1: "1"}
        axis = {"xlim": (_ZERO_AT / 2, 20), "xticks": [*ticks], "xticklabels": [*ticks.values()]}
        return super().parameter_axis() | axis

    def position(self, value: Any) -> Any:
        return np.maximum(value, _ZERO_AT)

    def readout(self, s: Settings, result: Tuning) -> dict[str, str]:
        freedom = self.degrees_of_freedom(s, result.scene)
        return super().readout(s, result) | {"degrees of freedom": f"{freedom:.1f}"}


def _decompose(K: Array) -> Spectrum:
    """Spectrum.of(K), sooner when K is large: in the plane, its rank is usually small."""
    n = len(K)
    if n > _MANY:
        L, order, rank, _ = lapack.dpstrf(K, lower=True, tol=1e-14 * K.diagonal().max())
        if 0 < rank < n / 2:
            U, R = qr(np.tril(L[:, :rank])[np.argsort(order)])  # K = (UR)(UR)ᵀ
            small = Spectrum.of(R[:rank] @ R[:rank].T)
            U[:, :rank] = U[:, :rank] @ small.U
            s = np.where(small.s > n * np.finfo(float).eps * small.s[0], small.s, 0)
            return Spectrum(np.r_[s, np.zeros(n - rank)], U)
    return Spectrum.of(K)
