# %% [markdown]
# # 6 · Sparsity and PCA
#
# A biologist measures thousands of genes in a few dozen patients. She wants a prediction, but she
# also wants to know *which genes*. After this lab you can:
#
# - pick out the few variables that matter, with matching pursuit or the lasso;
# - say how many points that takes, and when not to trust the list;
# - compress data with principal components, and recognise when that throws the answer away.
#
# The core takes about 45 minutes, and the extras 15 more.

# %%
import matplotlib.pyplot as plt
import numpy as np

from rosalab import OMP, PCA, RLS, datasets, explore
from rosalab.exercises import check, hint, show_source

# %% [markdown]
# ## 1. One variable at a time
#
# We have 60 points, each with 100 features, or *variables*, and $y = w \cdot x$ plus noise. With
# more unknowns than equations, many $w$ fit the data exactly. But we know one more thing: $w$ is
# **sparse**. Only 5 of its weights, the green rings, are not 0.
#
# There are 75 million ways to choose 5 of 100. Rather than try them all, be greedy, and take
# the most useful variable each time. A chosen variable is called an *atom*.
#
# **Predict.** In what order will the rings be found? What will the two errors do after the fifth
# atom? Decide, then raise **atoms** one at a time.

# %%
greedy = explore.sparsity(method="omp", n_atoms=1)
greedy

# %% [markdown]
# This is **orthogonal matching pursuit** (OMP). Start with the *residual* $r = y$, and repeat:
#
# 1. choose the column $X_j$ with the largest $|X_j \cdot r|$, all columns scaled to length 1;
# 2. fit $y$ by least squares on all the columns chosen so far;
# 3. set $r = y - Xw$, the part that is still unexplained.
#
# The largest weight is found first, and the first five atoms are the right five. After that OMP
# explains noise with false variables: the training error goes on falling, and the test error
# rises. The number of atoms is the regularization parameter. A weight's **path**, in the top middle
# panel, is its value at every setting of that parameter.
#
# **Why?** Why compare the columns with the residual, and not with $y$ itself?

# %% [markdown] tags=["solution"]
# **Answer.** A near copy of a chosen column resembles $y$ just as much, but adds nothing. And a
# small weight is hidden in $y$ by the large ones, until they have been taken out. The residual asks
# what a column can explain that the chosen ones cannot.

# %% [markdown]
# **Write it.** Take one step. The columns of `X` have length 1, and `chosen` is the list of column
# numbers so far, which may be empty. Return a new list with one more, and the refitted $w$: a
# weight for every column, 0 for those not chosen. `np.linalg.lstsq(A, y)[0]` is least squares.


# %%
def omp_step(X, y, chosen):
    # BEGIN SOLUTION
    residual = y - X[:, chosen] @ np.linalg.lstsq(X[:, chosen], y)[0]
    new = [*chosen, int(np.argmax(np.abs(X.T @ residual)))]
    w = np.zeros(X.shape[1])
    w[new] = np.linalg.lstsq(X[:, new], y)[0]
    return new, w
    # END SOLUTION


check(omp_step)

# %%
hint("omp_step")

# %% [markdown]
# ## 2. A penalty that makes zeros
#
# The **lasso** is RLS with absolute values in place of squares in the penalty:
#
# $$\min_w \; \frac{1}{n} \|Xw - y\|^2 + \lambda \sum_j |w_j|$$
#
# **Predict.** The data are the same. Where the test error is lowest, will the lasso hold exactly
# the five true variables? Decide, then lower $\lambda$.

# %%
lasso = explore.sparsity(method="lasso", lam=2.5)
lasso

# %% [markdown]
# It will not. At $\lambda = 0.2$ it has all five, with more than ten false ones beside them. Raise
# $\lambda$ to clear those out, and the weights that remain fall well short of their rings. The
# penalty both *selects* and *shrinks*, so the best $\lambda$ for predicting is not the best for
# selecting.
#
# With one variable you can see where the zeros come from. Scale it to a mean square of 1, and let
# $z$ be its least-squares weight. Then the lasso minimises $\frac{1}{2}(w - z)^2 + t|w|$, with
# $t = \lambda/2$. The answer is the **soft threshold**:
#
# $$w = \mathrm{sign}(z) \, \max(|z| - t, \, 0)$$
#
# **Why?** With the penalty $t w^2$, the answer is $z/(1 + 2t)$, which is 0 only if $z$ is. What
# does $|w|$ do near 0 that $w^2$ does not?

# %% [markdown] tags=["solution"]
# **Answer.** It keeps its slope. The pull of $w^2$ fades as $w$ nears 0, so the slightest evidence
# can hold a weight away from it. The pull of $t|w|$ is $t$ all the way in, and a variable whose
# evidence is weaker than that stays at exactly 0.

# %% [markdown]
# **Write it.** Apply the soft threshold to every entry of the array `z`.


# %%
def soft_threshold(z, t):
    # BEGIN SOLUTION
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)
    # END SOLUTION


check(soft_threshold)

# %%
hint("soft_threshold")

# %% [markdown]
# ## 3. How many points does it take?
#
# The right panel repeats the experiment on 20 other samples, and counts how often OMP's first five
# atoms are the true five. With 100 variables, 40 points are usually enough.
#
# **Predict.** With five times as many variables, will it take five times as many points? Open
# **More**, and move **variables d** to 500. Then put it back, and raise the **noise** to 1.5.

# %%
recovery = explore.sparsity(method="omp", n_atoms=5, n=20)
recovery

# %% [markdown]
# With 500 variables, 50 points do what 40 did. For $k$ true variables among $d$, the number of
# points needed grows roughly as
#
# $$k \log d$$
#
# So useless variables are cheap. Noise is not: at 1.5 it takes about twice the points.
#
# **Why?** At $n = 20$ OMP has chosen false variables, yet its training error is *lower* than at
# $n = 60$, where it is right. How can that be?

# %% [markdown] tags=["solution"]
# **Answer.** Among 95 useless columns of only 20 numbers, some resemble the residual by chance,
# and OMP goes looking for just those. A good fit to few points is no evidence for a list of
# variables.

# %% [markdown]
# ## 4. Which genes?
#
# A *microarray* measures how active each gene is. Here are 2,308 genes in 63 childhood tumours
# of four kinds, with 20 more tumours for testing (Khan and others, 2001). We try to tell one kind,
# rhabdomyosarcoma, from the rest.
#
# **Predict.** How many genes will it take to get all 63 training tumours right?

# %%
genes = datasets.load("microarray")
y, y_test = np.where(genes.y == 4, 1, -1), np.where(genes.y_test == 4, 1, -1)

mistakes = {}
for k in (1, 2, 3, 10):
    f = OMP(n_atoms=k).fit(genes.X, y)
    wrong = np.sum(f.predict(genes.X) * y <= 0), np.sum(f.predict(genes.X_test) * y_test <= 0)
    mistakes[k] = wrong
    print(f"atoms: {k:2}   wrong in training: {wrong[0]} of 63   in the test: {wrong[1]} of 20")

first, second = OMP(n_atoms=2).fit(genes.X, y).atoms_
plt.figure(figsize=(7, 3.8), layout="constrained")
for label, name, style in [(-1, "other kinds", "oC0"), (1, "rhabdomyosarcoma", "^C1")]:
    plt.plot(*genes.X[y == label][:, [first, second]].T, style, label=name)
    plt.plot(*genes.X_test[y_test == label][:, [first, second]].T, style, fillstyle="none")
plt.gca().set(xlabel=genes.feature_names[first], ylabel=genes.feature_names[second])
plt.title("OMP's first two genes (hollow marks are test tumours)")
plt.legend()
plt.show()

# %% [markdown]
# Three genes of the 2,308 are enough, and they get 19 of the 20 test tumours right, where always
# saying "other" gets 15. Before you write to the biologist, try two checks. Shuffle the labels, so
# that there is nothing to find. And repeat the choice on random subsets of 50 tumours.
#
# **Predict.** Can ten genes fit shuffled labels? Will the same three genes come back each time?

# %%
rng = np.random.default_rng(0)
shuffled = rng.permutation(y)
nonsense = OMP(n_atoms=10).fit(genes.X, shuffled)
fitted = np.sum(nonsense.predict(genes.X) * shuffled > 0)
print(f"Shuffled labels: ten genes get {fitted} of 63 right.\n")

subsets = [rng.permutation(63)[:50] for _ in range(20)]
chosen = [OMP(n_atoms=3).fit(genes.X[rows], y[rows]).atoms_ for rows in subsets]
times = np.bincount(np.ravel(chosen))
print(f"20 subsets choose {np.count_nonzero(times)} different genes. The most frequent:")
for j in np.argsort(-times, kind="stable")[:4]:
    print(f"  {genes.feature_names[j]:10} {times[j]:2} times")

# %% [markdown]
# **Why?** What can you honestly tell her?

# %% [markdown] tags=["solution"]
# **Answer.** A perfect training score proves little, since a few more genes give one on nonsense.
# The test score is real evidence. One gene comes back every time, and is worth a closer look. No
# other appears in even half of the subsets: many genes would do about as well, and the sample
# decides which is taken. And a gene that predicts a tumour need not cause it.

# %% [markdown]
# ## 5. A few directions in place of a few variables
#
# No single pixel says much about a handwritten digit. But pixels vary together, so a few
# *combinations* of them may say nearly everything.
#
# **Predict.** Each image is 64 numbers. How many do you need before you can read the digits?

# %%
digits = explore.pca(n_components=2)
digits

# %% [markdown]
# **Principal component analysis** (PCA) subtracts the mean image $\bar{x}$, and finds the
# direction $v_1$ along which the data vary most. Then it finds the best $v_2$ at right angles to
# that, and so on. These **components** are the eigenvectors of the *covariance matrix*, which is
# lab 3's $X^T X / n$ with the mean taken from each row. Each eigenvalue is the variance along its
# direction, and the largest comes first. An image is stored as $m$ numbers $z_j$, and rebuilt from
# them:
#
# $$z_j = v_j \cdot (x - \bar{x}), \qquad x \approx \bar{x} + \sum_{j=1}^{m} z_j v_j$$
#
# Ten components keep 74% of the variance, and 21 keep 90%. By then a linear classifier is within
# two percentage points of its error with all 64.
#
# **Why?** Move **components** to 64. The middle panel shows the first six, which look like
# strokes, and the last three, which are a pixel or two at the edge. Why those?

# %% [markdown] tags=["solution"]
# **Answer.** Hardly anyone writes there. A pixel that is nearly always blank has nearly no
# variance, so it comes last, and dropping it loses next to nothing.

# %% [markdown]
# **Write it.** `X` has a row for each point, and still has its mean in it. Return the first `m`
# directions as the rows of an array, each of length 1, with the largest variance first. Either
# `np.linalg.svd` or `np.linalg.eigh` will do, and so will either sign for a direction.


# %%
def principal_directions(X, m):
    # BEGIN SOLUTION
    _, _, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return Vt[:m]
    # END SOLUTION


check(principal_directions)

# %%
hint("principal_directions")

# %%
show_source(PCA)

# %% [markdown]
# ## 6. When variance misleads
#
# These two classes are easy to separate, and one component is enough to do it.
#
# **Predict.** The **stretch** slider spreads the points sideways, and leaves the gap between the
# classes as it is. What will it do to the test error?

# %%
stripes = explore.pca(data="stripes", stretch=0.5)
stripes

# %% [markdown]
# Just past 1, the component swings round. At a stretch of 2 it keeps more than three quarters of
# the variance, and the classifier does no better than a coin.
#
# **Why?** Would OMP with one atom make the same mistake?

# %% [markdown] tags=["solution"]
# **Answer.** No. OMP asks which variable goes with the *labels*, and takes $x_2$ at any stretch.
# PCA never sees the labels. It only hopes that what varies most is what matters.

# %% [markdown]
# That is the core. Next: [7 · Learning theory](07_learning_theory.ipynb).
#
# ## Extra: variance has units
#
# A change of units is a stretch. These 30 measurements of cell nuclei include areas in the
# thousands, and ratios below 1.
#
# **Predict.** What will the first component be made of?

# %%
tumours = datasets.load("tumours")
standardised = (tumours.X - tumours.X.mean(axis=0)) / tumours.X.std(axis=0)
fits = {"As measured": PCA(1).fit(tumours.X), "Standardised": PCA(1).fit(standardised)}

_, axes = plt.subplots(1, 2, figsize=(10, 3.2), layout="constrained", sharex=True)
for ax, (name, pca) in zip(axes, fits.items(), strict=True):
    shares = pca.components_[0] ** 2  # they sum to 1
    largest = np.argsort(shares)[-8:]
    ax.barh([tumours.feature_names[j] for j in largest], shares[largest], color="C4")
    ax.set_title(f"{name}: keeps {pca.explained_variance_ratio_[0]:.0%}")
    ax.set_xlabel("share of the first component")
plt.show()

# %% [markdown]
# As measured, one component keeps 98% of the variance, but it is only two of the areas. Once each
# feature has variance 1, it keeps 44%, and draws on many features.
#
# **Why?** We did not standardise the digits. Why would that be a bad idea?

# %% [markdown] tags=["solution"]
# **Answer.** Pixels already share a unit. Standardising would make a stray dot at the edge count
# as much as a stroke in the middle, and would divide by 0 for the pixels that are always blank.

# %% [markdown]
# ## Extra: is sparse always better?
#
# **Predict.** Linear RLS gives a weight to every one of the 2,308 genes, from 63 tumours. Will it
# do worse on the test tumours than OMP's three genes?

# %%
dense = RLS(lam=1e-3).fit(genes.X, y)
dense_mistakes = np.sum(dense.predict(genes.X_test) * y_test <= 0)
print(f"RLS gets {dense_mistakes} of 20 wrong.")

# %% [markdown]
# It gets none wrong, though 20 tumours are too few to tell 0 mistakes from 1. Sparsity is an
# assumption about the world, and when many genes each carry some of the signal, averaging them
# works well. What OMP offers here is a short list, and a test that needs three measurements.
