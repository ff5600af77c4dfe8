# %% [markdown]
# # Lecture demonstrations
#
# Live pictures for every lab. Numbers 1 to 17 follow the order of Lorenzo Rosasco's lecture
# *Learning Theory* (Brains, Minds and Machines summer course, 2014), and 20 to 23 go with Poggio
# and Smale's *The Mathematics of Learning: Dealing with Data*. None of them has a part in this
# notebook.
#
# Before you start, choose **Run ▸ Run All Cells**, and close the side bar with **Ctrl + B**. Each
# heading is a question for the room. Its picture opens at the first preset: take guesses, then
# press the round buttons from left to right.
#
# From the keyboard, **Tab** moves between controls, **Enter** presses a button, and the arrow keys
# move a slider. On a picture, the arrows aim, **Enter** clicks, and **Shift** with an arrow drags.
# The code is folded; click its grey line to edit the presets.

# %% tags=["folded"]
from rosalab import datasets, explore


def demonstrate(make, presets, *data, **settings):
    explorer = make(*data, projector=True, presets=presets, **settings)
    explorer.preset(next(iter(presets)))
    return explorer


# %% [markdown]
# ## 0. Can examples alone teach a machine to spot a cancer?
#
# Lab 0 · Each point is one of 569 breast tumours. A new one gets the label of those near it.

# %% tags=["folded"]
tumours = demonstrate(
    explore.knn,
    {
        "Ask the nearest": {"k": 1},
        "Ask 15": {"k": 15},
        "Size alone tells less": {"k": 15, "across": "mean radius", "up": "mean perimeter"},
    },
    datasets.load("tumours"),
)
tumours

# %% [markdown]
# ## 1. Copy the nearest label: how often will it be wrong?
#
# Lab 1 · Twenty points, and one of them has the wrong label.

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
# ## 2. Ask k neighbours: which k fits best, and which predicts best?
#
# Lab 1 · $f(x)$ is the mean label of the $k$ nearest points.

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
# ## 3. Would another sample give the same boundary?
#
# Lab 1 · Fit against stability: the sample is an accident.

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
# ## 4. Which Parzen window acts like the nearest neighbour?
#
# Lab 1 · Every point votes, with weight $\exp(-\|x - x_i\|^2/2\sigma^2)$.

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
# ## 5. What does doubling k do to the variance?
#
# Lab 2 · Error = bias² + variance + noise².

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
# ## 6. Does the best k depend on which points we hold out?
#
# Lab 2 · Cross-validation needs no population. ★ marks the best $k$.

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
# ## 7. How wide is a cube that holds 1% of the points?
#
# Lab 2 · The curse of dimensionality: guess for 10 dimensions, and for 100.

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
# ## 8. What can a line not do, and what steadies it?
#
# Lab 3 · Least squares fits $f(x) = w \cdot x + b$, at a price $\lambda\|w\|^2$.

# %% tags=["folded"]
line = demonstrate(
    explore.linear_rls,
    {
        "A line fails on the moons": {},
        "Four points, small λ": {"data": "clouds", "n": 4, "noise": 0.3, "lam": 1e-4},
        "Four points, large λ": {"data": "clouds", "n": 4, "noise": 0.3, "lam": 1},
    },
    others=True,
)
line

# %% [markdown]
# ## 9. In which directions is the noise?
#
# Lab 3 · $\lambda$ is a filter: it keeps $s/(s + \lambda)$ of a direction with eigenvalue $s$.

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
# ## 10. Can a flat cut separate the rings?
#
# Lab 4 · The feature map is $\Phi(x) = (x_1^2, \sqrt{2}\,x_1 x_2, x_2^2)$.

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
# ## 11. Is the best λ for a piece the best for the average?
#
# Lab 5 · Split the data, solve each piece, and average.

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
# ## 12. Should gradient descent run to the end?
#
# Lab 5 · Stopping after $t$ steps acts like $\lambda \approx 1/t$.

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
# ## 13. What changes with the kernel?
#
# Lab 4 · $f(x) = \sum_i c_i K(x_i, x)$, with $(K + n\lambda I)c = y$.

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
# ## 14. Which points does f need?
#
# Lab 5 · The kernel stays, and the price of a mistake changes.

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
# ## 15. With very narrow bumps, what is f between the points?
#
# Lab 4 · Each point carries a bump of height $c_i$, and $f$ is their sum.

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
# ## 16. What is the boundary when σ is tiny? When it is huge?
#
# Lab 4 · $\sigma$ is the width of the Gaussian kernel.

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
# ## 17. Is there one best pair of λ and σ, or a valley?
#
# Lab 4 · Leave-one-out scores every pair, with no population.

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

# %% [markdown]
# ## 18. Can 60 points find the 5 variables that matter, out of 100?
#
# Lab 6 · The green rings are the true weights.

# %% tags=["folded"]
sparse = demonstrate(
    explore.sparsity,
    {
        "Greedy: one": {"method": "omp", "n_atoms": 1},
        "Five": {"method": "omp", "n_atoms": 5},
        "Too many": {"method": "omp", "n_atoms": 20},
        "Too few points": {"method": "omp", "n_atoms": 5, "n": 20},
        "The lasso": {"method": "lasso", "lam": 0.5},
    },
)
sparse

# %% [markdown]
# ## 19. How many numbers does a digit need?
#
# Lab 6 · PCA keeps the directions in which the data vary most. It never sees the labels.

# %% tags=["folded"]
components = demonstrate(
    explore.pca,
    {
        "Two": {"n_components": 2},
        "Ten": {"n_components": 10},
        "21 of 64": {"n_components": 21},
        "Variance misleads": {"data": "stripes", "stretch": 2},
    },
)
components

# %% [markdown]
# ## 20. Many functions fit seven points. Which should we take?
#
# Lab 9 · $g$ is 0 at the data, so adding it keeps the fit and lengthens $f$.

# %% tags=["folded"]
seven = demonstrate(
    explore.rkhs,
    {
        "One fit": {},
        "Many fits": {"others": True},
        "Add g": {"amount": 2},
        "Subtract it": {"amount": -2},
    },
    lam=0,
    amount=0,
)
seven

# %% [markdown]
# ## 21. Every classifier here guesses. How good can one look?
#
# Lab 7 · The chance that any of $N$ strays by $\epsilon$ is at most $2N\exp(-2n\epsilon^2)$.

# %% tags=["folded"]
luck = demonstrate(
    explore.concentration,
    {
        "One, on 20 points": {"n": 20},
        "On 300": {"n": 300},
        "The best of 1,000": {"view": "many", "functions": 1000},
        "All lines": {"view": "cover"},
    },
)
luck

# %% [markdown]
# ## 22. How many points can a line label in every way?
#
# Lab 7 · That number is the VC dimension.

# %% tags=["folded"]
shattered = demonstrate(
    explore.concentration,
    {
        "Three": {"points": 3},
        "Four": {"points": 4, "labelling": 6},
        "Five": {"points": 5},
    },
    view="shatter",
)
shattered

# %% [markdown]
# ## 23. Which error does more data cure?
#
# Lab 7 · Error = sample error + approximation error.

# %% tags=["folded"]
balance = demonstrate(
    explore.tradeoff,
    {
        "Small λ": {"lam": 0.0001, "n": 40},
        "Small λ, more data": {"lam": 0.0001, "n": 320},
        "Large λ": {"lam": 1, "n": 40},
        "Large λ, more data": {"lam": 1, "n": 320},
    },
)
balance

# %% [markdown]
# ## 24. Would you have read these digits rightly?
#
# Lab 8 · The mistakes of k-NN, each beside the neighbours that voted.

# %% tags=["folded"]
misread = demonstrate(
    explore.mistakes,
    {
        "k = 1": {"k": 1},
        "Outvoted: k = 100": {"k": 100},
    },
)
misread

# %% [markdown]
# ## 25. Once the fit is perfect, must more features make it worse?
#
# Lab 10 · Least squares on random features of 200 digits.

# %% tags=["folded"]
descent = demonstrate(
    explore.double_descent,
    {
        "100 features": {"features": 100},
        "As many as points": {"features": 200},
        "Ten times as many": {"features": 2000},
        "λ removes the peak": {"features": 200, "lam": 0.01, "show_all": True},
    },
    show_all=False,
)
descent

# %% [markdown]
# ## 26. When is it worth learning the features?
#
# Lab 10 · A thin line is the hinge of one feature. Only in the middle picture may they move.

# %% tags=["folded"]
learned = demonstrate(
    explore.network,
    {
        "Before training": {"epoch": 0},
        "Trained": {},
        "100 units": {"units": 100},
        "Useless inputs": {"data": "xor", "units": 10, "useless": 10},
        "Spirals": {"data": "spirals", "noise": 0.1, "units": 10},
    },
    epoch=300,
)
learned
