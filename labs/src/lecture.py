# %% [markdown]
# # Lecture demonstrations
#
# Live pictures for a lecture on local methods and regularization, in the order of Lorenzo
# Rosasco's *Learning Theory* (Brains, Minds and Machines summer course, 2014). He has no part in
# this notebook.
#
# Before you start, choose **Run ▸ Run All Cells**, and close the side bar with **Ctrl + B**.
# Each demonstration opens at its first preset: press the round buttons from left to right.
#
# From the keyboard, **Tab** moves between controls, **Enter** presses a button, and the arrow keys
# move a slider. On a picture, the arrows aim, **Enter** clicks, and **Shift** with an arrow drags.
# The code is folded; click its grey line to edit the presets.

# %% tags=["folded"]
from rosalab import explore


def demonstrate(make, presets, **settings):
    explorer = make(projector=True, presets=presets, **settings)
    explorer.preset(next(iter(presets)))
    return explorer


# %% [markdown]
# ### 1. Copy the nearest label
#
# Twenty points, one with a wrong label. **Ask:** how many of the population will 1-NN get wrong?

# %% tags=["folded"]
nearest = demonstrate(
    explore.knn,
    {
        "The outlier drags 1-NN": {},
        "Reveal the errors": {"show_test": True, "show_bayes": True},
        "Mend the outlier": {"edits": [("flip", 0)], "show_test": True, "show_bayes": True},
    },
    show_test=False,
    show_bayes=False,
)
nearest

# %% [markdown]
# ### 2. Ask more neighbours
#
# $f(x)$ is the mean label of the $k$ nearest points. **Ask:** which $k$ fits best, and which
# predicts best?

# %% tags=["folded"]
vote = demonstrate(
    explore.knn,
    {
        "k = 1": {"k": 1},
        "k = 5": {"k": 5},
        "k = 11": {"k": 11},
        "k = n": {"k": 20},
    },
    probe=(-0.6, 0.9),
)
vote

# %% [markdown]
# ### 3. Fit against stability
#
# The sample is an accident. **Ask:** would another one give the same boundary?

# %% tags=["folded"]
samples = demonstrate(
    explore.stability,
    {
        "Two samples, two boundaries": {"n": 20, "flip": 0.05, "samples": 2},
        "Many, k = 1": {"k": 1},
        "Stable: k = 11": {"k": 11},
        "Too stiff: k = 49": {"k": 49},
    },
)
samples

# %% [markdown]
# ### 4. Parzen windows
#
# Every point votes, with weight $e^{-\|x - x_i\|^2/2\sigma^2}$. **Ask:** which end is like $k =
# 1$?

# %% tags=["folded"]
window = demonstrate(
    explore.parzen,
    {
        "Narrow, like 1-NN": {"sigma": 0.03},
        "About right": {"sigma": 0.25},
        "Too wide": {"sigma": 2},
        "A box": {"sigma": 0.4, "window": "box"},
    },
    n=100,
    flip=0.1,
    seed=2,
    probe=(0.4, 0.3),
)
window

# %% [markdown]
# ### 5. Bias and variance
#
# Error = bias² + variance + noise. **Ask:** what does doubling $k$ do to the variance?

# %% tags=["folded"]
parts = demonstrate(
    explore.bias_variance,
    {
        "Variance: k = 1": {"k": 1},
        "Half of it: k = 2": {"k": 2},
        "Balance: k = 8": {"k": 8},
        "Bias: k = 40": {"k": 40},
    },
)
parts

# %% [markdown]
# ### 6. Cross-validation
#
# With no population, hold some points out. **Ask:** does the best $k$ (★) depend on which?

# %% tags=["folded"]
folds = demonstrate(
    explore.cross_validation,
    {
        "Hold-out": {"method": "hold_out"},
        "Another split": {"method": "hold_out", "split_seed": 1},
        "Repeated": {"method": "repeated"},
        "5-fold": {"method": "v_fold"},
        "Leave one out": {"method": "loo"},
    },
    k=13,
)
folds

# %% [markdown]
# ### 7. The curse of dimensionality
#
# **Ask:** how wide is a cube that holds 1% of the unit cube, in 10 dimensions? In 100?

# %% tags=["folded"]
curse = demonstrate(
    explore.curse,
    {
        "d = 2": {"d": 2},
        "d = 10": {"d": 10},
        "d = 100": {"d": 100},
    },
    fraction=0.01,
)
curse

# %% [markdown]
# ### 8. Linear least squares
#
# One global function, $f(x) = w \cdot x + b$, at a price $\lambda\|w\|^2$. **Ask:** what can a
# line not do?

# %% tags=["folded"]
line = demonstrate(
    explore.linear_rls,
    {
        "A line fails on the moons": {},
        "Few points, small λ": {"n": 4, "seed": 5, "lam": 1e-4, "others": True},
        "Few points, large λ": {"n": 4, "seed": 5, "lam": 1, "others": True},
    },
)
line

# %% [markdown]
# ### 9. λ is a filter
#
# A direction with eigenvalue $s$ is kept in the proportion $s/(s + \lambda)$. **Ask:** where is
# the noise?

# %% tags=["folded"]
filtered = demonstrate(
    explore.spectrum,
    {
        "Everything passes": {"lam": 1e-6},
        "Weak directions damped": {"lam": 0.02},
        "Shrunk to nothing": {"lam": 10},
    },
)
filtered

# %% [markdown]
# ### 10. A feature map
#
# $\Phi(x) = (x_1^2, \sqrt{2}\,x_1 x_2, x_2^2)$ turns an ellipse into a plane. **Ask:** can a line
# separate the rings?

# %% tags=["folded"]
lifted = demonstrate(
    explore.feature_map,
    {
        "No line will do": {"lift": 0},
        "Lifted, a plane does": {"lift": 1},
    },
)
lifted

# %% [markdown]
# ### 11. Split, solve, average
#
# Solve small pieces, and average them. **Ask:** is the best $\lambda$ for a piece the best for the
# average?

# %% tags=["folded"]
pieces = demonstrate(
    explore.divide_and_conquer,
    {
        "λ for one piece": {"lam": 0.024},
        "λ for the average": {"lam": 0.0042},
    },
)
pieces

# %% [markdown]
# ### 12. Stop early
#
# $t$ steps of gradient descent act like $\lambda \approx 1/t$. **Ask:** should we run to the end?

# %% tags=["folded"]
stopping = demonstrate(
    explore.early_stopping,
    {
        "Too early": {"steps": 1},
        "In time": {"steps": 34},
        "Too late": {"steps": 10000},
        "Accelerated": {"method": "accelerated", "steps": 12},
        "Conjugate": {"method": "conjugate", "steps": 2},
    },
)
stopping

# %% [markdown]
# ### 13. Kernels
#
# $f(x) = \sum_i c_i K(x_i, x)$, with $(K + n\lambda I)c = y$. **Ask:** what changes with the
# kernel?

# %% tags=["folded"]
kernels = demonstrate(
    explore.kernel_rls,
    {
        "Linear": {"kernel": "linear"},
        "Cubic": {"kernel": "polynomial", "degree": 3, "lam": 1e-3},
        "Gaussian": {},
        "Gaussian, λ = 0": {"lam": 0},
    },
    n=60,
    seed=1,
)
kernels

# %% [markdown]
# ### 14. Other losses
#
# The kernel stays, and the price of a mistake changes. **Ask:** which points does $f$ need?

# %% tags=["folded"]
losses = demonstrate(
    explore.losses,
    {
        "Squared: all of them": {"loss": "squared"},
        "Logistic": {"loss": "logistic"},
        "Hinge: a few": {"loss": "hinge"},
    },
)
losses

# %% [markdown]
# ### 15. A sum of bumps
#
# Each point carries a bump of height $c_i$. **Ask:** what is $f$ between the points when $\sigma$
# is tiny?

# %% tags=["folded"]
bumps = demonstrate(
    explore.bumps,
    {
        "Bumps add up": {},
        "A look-up table": {"sigma": 0.01},
        "Gaussian process": {"band": True},
        "In the plane": {"view": "surface", "n": 20, "sigma": 0.35},
    },
)
bumps

# %% [markdown]
# ### 16. The width σ
#
# **Ask:** what will the boundary be when $\sigma$ is tiny? When it is huge?

# %% tags=["folded"]
widths = demonstrate(
    explore.kernel_rls,
    {
        "About right": {},
        "Small σ circles single points": {"sigma": 0.03, "lam": 1e-4},
        "Large σ becomes a line": {"sigma": 20, "lam": 1e-3},
    },
    n=30,
    seed=2,
)
widths

# %% [markdown]
# ### 17. Choose λ and σ together
#
# Leave-one-out scores every pair, with no population. **Ask:** is there one best pair, or a
# valley?

# %% tags=["folded"]
search = demonstrate(
    explore.search,
    {
        "Overfit": {"lam": 1e-6, "sigma": 0.25},
        "Cross-validated": {"lam": 3.2e-4, "sigma": 0.4},
        "Underfit": {"lam": 1, "sigma": 10},
    },
)
search
