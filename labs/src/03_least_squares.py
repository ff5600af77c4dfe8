# %% [markdown]
# # 3 · Least squares
#
# Local methods keep every point, and decide each query afresh. A *global* method fits one formula
# to all the points at once. After this lab you can:
#
# - fit a linear function by regularized least squares (RLS), in one line;
# - say when least squares is unstable, and what $\lambda$ does about it;
# - choose the cheaper of two linear systems that give the same answer.
#
# The core takes about 45 minutes, and the extras 15 more.

# %%
import timeit
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

from rosalab import RLS, Classifier, datasets, explore
from rosalab.exercises import check, hint, show_source

# %% [markdown]
# ## 1. A plane, and the line where it is zero
#
# Take $f(x) = w \cdot x + b$, with a vector of **weights** $w$ and an **offset** $b$. Its graph is
# a tilted plane. Stand each blue point at height −1 and each orange point at +1, and tilt the
# plane to pass as close to them as it can.
#
# **Predict.** What shape is the boundary between $f < 0$ and $f > 0$? How close can it come to
# the best possible error on the two moons? Decide, then tick **test error** and **Bayes**.

# %%
line = explore.linear_rls(show_test=False, show_bayes=False)
line

# %% [markdown]
# The plane crosses the level $f = 0$ along a straight line. Use **turn** to see it from all sides.
# That line is wrong for 15% of the population, where 3% is possible (no labels are flipped this
# time). No $\lambda$ closes the gap, and nor does more data: a line cannot bend. The next lab
# mends that.
#
# "As close as it can" means that $w$ and $b$ minimise
#
# $$\frac{1}{n} \sum_i (w \cdot x_i + b - y_i)^2 + \lambda \|w\|^2$$
#
# The first term asks for a good fit: by itself, it is **least squares**. The second, the
# **regularizer** or penalty, charges for steepness, at a price $\lambda$ that we choose.
#
# **Why?** Slide $\lambda$ to 100. The plane goes almost flat, yet a boundary remains, and it is
# still right for three points in four. How can that be?

# %% [markdown] tags=["solution"]
# **Answer.** A label needs only the sign of $f$. Here $\|w\|$ has shrunk more than a hundredfold,
# but $w$ still has a direction: it now points from the blue points' mean to the orange points'.
# This relies on the classes being equal in size. As $\lambda$ grows, $b$ tends to the mean
# label, so otherwise the larger class would in the end take the whole picture.

# %% [markdown]
# **Write it.** Leave out $b$, and stack the $n$ points, each with $d$ features, as the rows of a
# matrix $X$. Setting the gradient to zero gives the **normal equations**:
#
# $$(X^T X + n \lambda I)\, w = X^T y$$
#
# Return $w$; `lam` is $\lambda$. Use `np.linalg.solve`; there is no need for an inverse.


# %%
def rls_primal(X, y, lam):
    # BEGIN SOLUTION
    n, d = X.shape
    return np.linalg.solve(X.T @ X + n * lam * np.eye(d), X.T @ y)
    # END SOLUTION


check(rls_primal)

# %%
hint("rls_primal")

# %% [markdown]
# ## 2. Too few points
#
# Why charge for steepness at all? Here are just four points, with almost no regularization. The
# purple lines are what twenty other samples of four would have given.
#
# **Predict.** The training error is 0. How good is this line? Will raising $\lambda$ help or harm?

# %%
few = explore.linear_rls(n=4, lam=1e-4, others=True, seed=5)
few

# %% [markdown]
# This line is worse than a coin toss, and the others fan out widely. Drag the lower blue point a
# little, and the plane swings. At $\lambda = 1$ the weights differ far less from sample to sample
# (see **spread of w**), and the test error falls from 54% to 18%.
#
# Press **New sample** a few times: $\lambda$ does not rescue every sample, because four points
# are very few. It always trades some fit for some stability, just as $k$ did.
#
# **Why?** Suppose that all the training points lay on one straight line. What would they tell you
# about the slope of $f$ *across* that line? What does $\lambda$ choose for it?

# %% [markdown] tags=["solution"]
# **Answer.** Nothing: the plane can rotate about that line with no change to the fit. The penalty
# then picks slope 0. If the points lie only *nearly* on a line, plain least squares works out that
# slope from tiny differences, which are mostly noise.

# %% [markdown]
# ## 3. Conditioning, and λ as a filter
#
# With many features, that trouble is the rule. Think of 20 thermometers along a corridor, each
# reading nearly the same as the next. We have 30 examples. Here $y$ is a quantity, $w \cdot x$
# plus noise, so the errors are mean squared errors.
#
# Each dot on the left is an eigenvalue $s$ of $X^T X / n$. It says how much the points spread
# along one direction. In the middle are the learnt weights, and in purple those that the same
# inputs give with other noise. On the right, the green line is the error that even the true
# weights make.
#
# **Predict.** As $\lambda$ grows, which directions are lost first: those with large $s$, or small?
# Will the weights get closer to the truth, or only closer to 0?

# %%
filtered = explore.spectrum(lam=1e-6)
filtered

# %% [markdown]
# Along each eigenvector, least squares divides by $s$, so a small $s$ magnifies the noise. The
# largest $s$ over the smallest is the **condition number**, here about 23,000. It bounds how much
# solving the system can magnify a relative error.
#
# RLS divides by $s + \lambda$ instead, so the condition number under the picture falls as
# $\lambda$ grows. In each direction, RLS keeps this share of the least-squares answer:
#
# $$\frac{s}{s + \lambda}$$
#
# Directions with $s \gg \lambda$ pass, and those with $s \ll \lambda$ are damped. This is
# **Tikhonov regularization**. The shares add up to the **degrees of freedom**: the number of
# parameters that are really in use. The test error is least at $\lambda = 0.01$, with about 10
# degrees of freedom out of 20. Beyond that, the signal shrinks along with the noise.
#
# **Why?** Under **More**, set **points n** to 20, with $\lambda$ at its smallest. The training
# error drops out of the picture. Why, and why does the test error rise?

# %% [markdown] tags=["solution"]
# **Answer.** Twenty equations in twenty unknowns can be solved exactly, noise and all. With no
# points to spare, some direction is barely covered, so the smallest $s$ is tiny: the condition
# number passes a million. The test error nearly quadruples, and $\lambda = 0.01$ undoes that.

# %% [markdown]
# ## 4. Two systems, one answer
#
# The normal equations are $d \times d$. With 20,000 genes and 60 patients, that is a huge system
# for very little data. But rearrange them as $w = X^T (y - Xw) / (n\lambda)$, and you see that $w$
# is always a combination of the training points: $w = X^T c$. The $n$ coefficients solve
#
# $$(X X^T + n \lambda I)\, c = y$$
#
# This $n \times n$ system is the **dual** form. The $d \times d$ one is the **primal**.
#
# **Write it.** Return $c$, which has one number for each point.


# %%
def rls_dual(X, y, lam):
    # BEGIN SOLUTION
    n = len(X)
    return np.linalg.solve(X @ X.T + n * lam * np.eye(n), y)
    # END SOLUTION


check(rls_dual)

# %%
hint("rls_dual")

# %% [markdown]
# The next cell times both systems on your own machine, with $d = 400$ features.
#
# **Predict.** For which $n$ is the dual faster? Where will the two curves cross?

# %%
rng = np.random.default_rng(0)
d, sizes = 400, [25, 50, 100, 200, 400, 800, 1600]
milliseconds, differences = {"primal": [], "dual": []}, []
for n in sizes:
    X, y = rng.normal(size=(n, d)), rng.normal(size=n)
    models = {system: RLS(lam=0.1, system=system) for system in milliseconds}
    for system, model in models.items():
        runs = timeit.repeat(partial(model.fit, X, y), number=1, repeat=5)
        milliseconds[system].append(1000 * min(runs))
    differences.append(np.abs(models["primal"].w_ - models["dual"].w_).max())

plt.figure(figsize=(7, 3.6), layout="constrained")
plt.loglog(sizes, milliseconds["primal"], "o-", color="black", label="primal, d × d")
plt.loglog(sizes, milliseconds["dual"], "s-", color="purple", label="dual, n × n")
plt.axvline(d, color="grey", linestyle=":", label="n = d")
plt.gca().set(title="Time for one fit", xlabel="points n", ylabel="milliseconds")
plt.legend()
plt.show()
print(f"The two answers for w differ by at most {max(differences):.0e}.")

# %% [markdown]
# The answers agree to rounding, and only the cost differs. Forming and solving the primal takes
# about $n d^2 + d^3$ operations, and the dual $n^2 d + n^3$. So expect a crossing near $n = d$.
# `RLS` picks the smaller system unless you say otherwise.
#
# **Why?** In the dual form, $f(x) = \sum_i c_i \, (x_i \cdot x)$. To find $c$ and then $f(x)$,
# what is the only thing that you need to know about the points?

# %% [markdown] tags=["solution"]
# **Answer.** Their dot products: $X X^T$ holds those of the training points with each other, and
# $f$ needs those with the query. The coordinates appear nowhere else. So $d$ could be enormous, if
# only the dot products were cheap. That is the idea of the next lab.

# %% [markdown]
# Find your two systems in the package's `RLS`. It gets the offset $b$ by centring the data first.

# %%
show_source(RLS)

# %% [markdown]
# That is the core. Next: [4 · Kernels](04_kernels.ipynb).
#
# ## Extra: shrinkage on real data
#
# Each breast tumour below has 30 measurements, and many are near copies of each other, such as
# radius, perimeter and area. We train on only 40 tumours, and test on the other 529. The features
# are first *standardised*, to mean 0 and standard deviation 1, since the penalty would otherwise
# depend on their units.
#
# **Predict.** Does every weight shrink steadily as $\lambda$ grows? Does any become exactly 0?

# %%
tumours = datasets.load("tumours")
train, test = np.split(np.random.default_rng(0).permutation(len(tumours.y)), [40])
Z = (tumours.X - tumours.X[train].mean(axis=0)) / tumours.X[train].std(axis=0)

lams = np.geomspace(1e-6, 100, 49)
fits = [Classifier(RLS(lam)).fit(Z[train], tumours.y[train]) for lam in lams]
paths = np.array([fit.learners_[0].w_ for fit in fits])
test_errors = np.array([1 - fit.score(Z[test], tumours.y[test]) for fit in fits])

_, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), layout="constrained")
left.semilogx(lams, paths, linewidth=1)
left.set(title="The 30 weights", xlabel="λ", ylabel="weight")
right.semilogx(lams, 100 * test_errors, color="crimson", linewidth=2)
right.set(title="Test error", xlabel="λ", ylabel="% wrong", ylim=(0, None))
plt.show()

# %% [markdown]
# The length $\|w\|$ falls steadily, but a single weight can grow for a while, or change sign. None
# becomes exactly 0, so RLS never drops a feature; [lab 6](06_sparsity_and_pca.ipynb) has methods
# that do. The best $\lambda$ makes less than half as many mistakes as the smallest.
#
# **Why?** With small $\lambda$, some weights are huge and of opposite signs. Does that make those
# features important?

# %% [markdown] tags=["solution"]
# **Answer.** No. If two features are nearly equal, adding a large number to one weight and taking
# it from the other hardly changes $f$ on the training points. That is a direction with a tiny
# eigenvalue, and what least squares puts there is mostly noise.

# %% [markdown]
# ## Extra: a point that is too right
#
# **Predict.** The first picture below is a line fitted to 30 points. In the second, three orange
# points have been moved far into the orange side. Their labels were right, and are now more
# clearly so. Does the line move?

# %%
before = explore.linear_rls(n=30)
before

# %%
orange = np.flatnonzero(before.y > 0)[:3].tolist()
corner = [(2.35, -1.35), (2.35, -1.6), (2.1, -1.6)]
moves = [("move", row, *place) for row, place in zip(orange, corner, strict=True)]
after = explore.linear_rls(n=30, edits=moves)
after

# %% [markdown]
# **Why?** The moved points are in the bottom right corner. The plane has flattened, and the line
# has moved. What was wrong with the old one?

# %% [markdown] tags=["solution"]
# **Answer.** At the moved points the old $f$ was above 2, and the squared loss wants exactly 1. It
# charges for being too right as much as for being wrong by the same amount. The logistic and hinge
# losses of [lab 5](05_beyond_tikhonov.ipynb) do not.
