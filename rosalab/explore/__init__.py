"""Pictures with sliders. Call one as the last line of a notebook cell, as in explore.knn()."""

from .controls import Button, Choice, Slider, Toggle, log_steps
from .lessons.bias_variance import BiasVarianceExplorer as bias_variance
from .lessons.bumps import BumpsExplorer as bumps
from .lessons.compare import CompareExplorer as compare
from .lessons.concentration import ConcentrationExplorer as concentration
from .lessons.cross_validation import CrossValidationExplorer as cross_validation
from .lessons.curse import CurseExplorer as curse
from .lessons.custom import CustomExplorer as custom
from .lessons.divide_and_conquer import DivideAndConquerExplorer as divide_and_conquer
from .lessons.double_descent import DoubleDescentExplorer as double_descent
from .lessons.early_stopping import EarlyStoppingExplorer as early_stopping
from .lessons.feature_map import FeatureMapExplorer as feature_map
from .lessons.kernel_rls import KernelRLSExplorer as kernel_rls
from .lessons.knn import KNNExplorer as knn
from .lessons.linear_rls import LinearRLSExplorer as linear_rls
from .lessons.losses import LossesExplorer as losses
from .lessons.mistakes import MistakesExplorer as mistakes
from .lessons.network import NetworkExplorer as network
from .lessons.parzen import ParzenExplorer as parzen
from .lessons.pca import PCAExplorer as pca
from .lessons.regression import RegressionExplorer as regression
from .lessons.rkhs import RKHSExplorer as rkhs
from .lessons.search import SearchExplorer as search
from .lessons.sparsity import SparsityExplorer as sparsity
from .lessons.spectrum import SpectrumExplorer as spectrum
from .lessons.stability import StabilityExplorer as stability
from .lessons.tradeoff import TradeoffExplorer as tradeoff
from .shell import Explorer

__all__ = [
    "Button",
    "Choice",
    "Explorer",
    "Slider",
    "Toggle",
    "bias_variance",
    "bumps",
    "compare",
    "concentration",
    "cross_validation",
    "curse",
    "custom",
    "divide_and_conquer",
    "double_descent",
    "early_stopping",
    "feature_map",
    "kernel_rls",
    "knn",
    "linear_rls",
    "log_steps",
    "losses",
    "mistakes",
    "network",
    "parzen",
    "pca",
    "regression",
    "rkhs",
    "search",
    "sparsity",
    "spectrum",
    "stability",
    "tradeoff",
]
