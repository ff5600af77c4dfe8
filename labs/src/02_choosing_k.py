# %% [markdown]
# # 2 · Choosing k
#
# A small $k$ follows the noise, and a large $k$ misses the shape. After this lab you can:
#
# - split an error into bias, variance and noise, and say how $k$ moves each;
# - choose $k$ from the data alone, by hold-out or cross-validation;
# - say how far the winner's score can be trusted, and what many dimensions do to local methods.
#
# The core takes about 55 minutes, the investigation 45, and the extras 15 more. Run one cell at a
# time, and predict before you run.

# %%
import matplotlib.pyplot as plt
import numpy as np

from rosalab import KNN, cross_validate, explore, two_moons
from rosalab.analysis import hold_out, v_fold
from rosalab.exercises import check, hint, show_source

# %% [markdown]
# ## 1. Two ways to be wrong
#
# Start with a problem whose answer we know. Here $x$ is one number, and $y$ is a quantity: a true
# function $f_*(x)$ plus a random error. That error has mean 0. Its standard deviation, the
# **noise**, is 0.4, so its variance is noise², or 0.16. k-NN averages the $y_i$ of the $k$ nearest
# points. Because we made the data, we can draw the noise again and again, and see how the fit
# changes.
#
# **Predict.** At $k = 1$, is the *average* of many fits close to the truth? Is any *one* fit?
# And at $k = 40$?

# %%
parts = explore.bias_variance(k=1)
parts

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# At $k = 1$ the mean fit (purple) lies on the truth, but each fit is far from that mean. At
# $k = 40$ the fits agree with one another, and all miss the truth in the same way. The first fault
# is **variance**, and the second is **bias**. On the right, the lines are exact formulas, averaged
# over $x$, and the rings come from a simulation. The test error is least at $k = 8$.
#
# </details>

# %% [markdown]
# **Why?** Set **noise** to 0.1 and then to 0.6. Which way does the best $k$ move, and why does
# the purple curve stay where it is?

# %% [markdown] tags=["answer"]
# **Answer.** The best $k$ goes from 4 to 10. More noise means more variance, so it pays to average
# more points. The bias does not depend on the noise: it comes from neighbours that lie where $f_*$
# has other values. So the best $k$ depends on the noise and on $f_*$, and on real data we know
# neither.

# %% [markdown]
# ### Derive it
#
# The red curve is the sum of the other three. Here is why, in three steps for pencil and paper.
#
# Fix a place $x$. A new example there has $y = f_* + \varepsilon$, where $\varepsilon$ is its
# noise. Our prediction $f$ is random too, through the noise in the training labels. Write $E$ for
# the average over all draws of the noise, and $\bar f = E f$ for the mean fit. The training points
# stay where they are, and each label's noise is *independent* of the others: it tells you nothing
# about them. You need one fact: if $a$ and $b$ are independent, then $E\,ab = E\,a \cdot E\,b$.

# %% [markdown]
# **Why?** Step 1. Write $y - f$ as $\varepsilon + (f_* - f)$, square it, and take $E$. Why does the
# cross term vanish, and what is left?

# %% [markdown] tags=["answer"]
# **Answer.** The cross term is $2\,E\,\varepsilon\,(f_* - f)$. The new example's noise is
# independent of the training labels, and has mean 0, so that is 0. What is left is
# $E\,(y - f)^2 = \text{noise}^2 + E\,(f_* - f)^2$.

# %% [markdown]
# **Why?** Step 2. Do the same with $f_* - f = (f_* - \bar f) + (\bar f - f)$. Only one of the two
# brackets is random. Why does this cross term vanish too? Name the two terms that remain.

# %% [markdown] tags=["answer"]
# **Answer.** The first bracket is a constant, and the second has mean $\bar f - E f = 0$. So
# $E\,(f_* - f)^2 = (f_* - \bar f)^2 + E\,(f - \bar f)^2$, which is bias² plus variance.

# %% [markdown]
# **Why?** Step 3. For k-NN, $f = \frac{1}{k} \sum_i (f_*(x_i) + \varepsilon_i)$, over the $k$
# neighbours of $x$. Find $\bar f$, and then $f - \bar f$. Why are only $k$ of the $k^2$ terms in
# its square left after taking $E$? Test your variance against the picture, at $k = 1$ and $k = 4$.

# %% [markdown] tags=["answer"]
# **Answer.** $\bar f = \frac{1}{k} \sum_i f_*(x_i)$, so
# $f - \bar f = \frac{1}{k} \sum_i \varepsilon_i$. In the square, $E\,\varepsilon_i \varepsilon_j$
# is 0 unless $i = j$, because the noises are independent. That leaves
# $k \cdot \text{noise}^2 / k^2$, or noise²/$k$.

# %% [markdown]
# <details><summary><b>The result</b> (click once you have tried)</summary>
#
# For any learner,
#
# $$E\,(y - f(x))^2 = \text{bias}^2 + \text{variance} + \text{noise}^2$$
#
# and for k-NN,
#
# $$\text{bias} = \frac{1}{k} \sum_i (f_*(x_i) - f_*(x)), \qquad
# \text{variance} = \frac{\text{noise}^2}{k}$$
#
# The variance under the picture is 0.160 at $k = 1$, and 0.040 at $k = 4$.
#
# </details>

# %% [markdown]
# ## 2. Hold some points out
#
# Back to two classes, with 100 labelled points and no truth to look at. We can still imitate the
# future: hide 20 points, fit to the other 80, and count the mistakes on the hidden ones. This is
# **hold-out**, and the fraction wrong is the **validation error**. The hidden points are drawn
# large, with a ring round each mistake. The ★ marks the $k$ with the lowest validation error.
#
# **Predict.** **New split** hides a different 20 of the same points. How far will the ★ move?
# Press it seven times.

# %%
held = explore.cross_validation(method="hold_out", k=3, show_test=False, show_bayes=False)
held

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# The ★ jumps about between $k = 5$ and $k = 45$, though the data never changed. With 20 points,
# one mistake is worth 5%, so luck decides. Tick **test error** to see the curve that we are trying
# to estimate.
#
# </details>

# %% [markdown]
# **Why?** Why not steady the estimate by holding out 90 points? Try it: under **More**, set
# **held out** to 0.9.

# %% [markdown] tags=["answer"]
# **Answer.** Only 10 points are left to train on, so $k$ cannot even pass 10. We would get a steady
# measurement of the wrong thing: a rule learnt from 10 points is worse on average than one
# from 100, and it wants a smaller $k$.

# %% [markdown]
# **Write it.** `y` holds −1 and +1. Train on the first `n_train` rows and validate on the rest,
# with no shuffling. Return a list that gives, for each $k$ in `ks` and in that order, the fraction
# of validation points where the sign of $f$ is wrong. An even $k$ can give a tied vote, $f = 0$,
# which counts as wrong. You may use `KNN(k).fit(X, y).predict(queries)`, which gives $f$.


# %%
def hold_out_errors(X, y, ks, n_train):
    # BEGIN SOLUTION
    errors = []
    for k in ks:
        f = KNN(k).fit(X[:n_train], y[:n_train]).predict(X[n_train:])
        errors.append(np.mean(np.sign(f) != y[n_train:]))
    return errors
    # END SOLUTION


check(hold_out_errors)

# %%
hint("hold_out_errors")

# %% [markdown]
# ## 3. Let every point take a turn
#
# One split is noisy, so average several. The **method** list has three ways:
#
# - **Repeated hold-out** draws a new random split each time.
# - **V-fold cross-validation** deals the points into $V$ groups, or *folds*, and holds out each
#   in turn.
# - **Leave-one-out** is V-fold with $V = n$: each point is a group of its own.
#
# **Predict.** How far will **New split** move the ★ now? For which method will it not move at all?

# %%
turns = explore.cross_validation(method="v_fold", folds=5)
turns

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# Each thin curve is as rough as before, but their mean follows the test error:
#
# $$\text{validation error}(k) = \frac{1}{V} \sum_{v=1}^{V} \text{error}_v(k)$$
#
# Over seven new splits, 5-fold keeps the ★ between 7 and 15, where the test error hardly changes.
# Leave-one-out has nothing random in it, and always gives 15. Once $k$ is chosen, we fit again to
# *all* the points.
#
# </details>

# %% [markdown]
# **Why?** Every $k$ is tried on the same splits. Why not draw new ones for each $k$?

# %% [markdown] tags=["answer"]
# **Answer.** Some splits are easier than others. If all candidates sit the same exam, much of that
# luck cancels when we compare them. Otherwise a poor $k$ can win by drawing easy points.

# %% [markdown]
# **Write it.** Return a list of `v` pairs `(train, validation)`, each an array of row numbers from
# 0 to `n` − 1. Every row is validated exactly once, and each pair trains on all the rows outside
# its fold. `v` is between 2 and `n`, and need not divide `n`: every fold must have at least
# `n // v` rows. You may shuffle the rows, but need not.


# %%
def v_fold_splits(n, v):
    # BEGIN SOLUTION
    rows = np.random.default_rng(0).permutation(n)  # in case the data are sorted by label
    return [(np.setdiff1d(rows, fold), fold) for fold in np.array_split(rows, v)]
    # END SOLUTION


check(v_fold_splits)

# %%
hint("v_fold_splits")

# %% [markdown]
# From now on, `cross_validate` does the whole search for any learner. Its `folds` can be a number,
# `"loo"`, or a list of splits such as yours. `loss="zero_one"` tells it to count wrong signs.

# %%
X, y = two_moons(100, noise=0.24, flip=0.1, seed=3)  # the points in the picture above
ks = range(1, 60, 2)
search = cross_validate(KNN(), X, y, {"k": ks}, folds=5, loss="zero_one")
search

# %% [markdown]
# ## 4. Can you trust the winner's score?
#
# That search reports 13% for its best $k$. Is that the error to expect on new points? Put the
# method to a test in which we know the answer: take labels that are coin tosses, so that every rule
# is wrong half the time.
#
# **Predict.** We try 30 values of $k$ on 20 held-out points, and keep the best. What validation
# error will it have, on average?

# %%
rng = np.random.default_rng(0)
claimed, actual = [], []
for _ in range(200):
    points, coins = rng.normal(size=(300, 2)), rng.choice([-1, 1], size=300)
    split = hold_out(100, 0.2, seed=rng)
    best = cross_validate(
        KNN(), points[:100], coins[:100], {"k": ks}, split, loss="zero_one", show_notes=False
    )
    claimed.append(best.best_error)
    actual.append(np.mean(np.sign(best.best_model.predict(points[100:])) != coins[100:]))

bins = np.arange(0.075, 0.7, 0.05)
plt.figure(figsize=(7, 3.2), layout="constrained")
plt.hist(claimed, bins, color="#8447b8", alpha=0.7, label=f"validation: {np.mean(claimed):.0%}")
plt.hist(actual, bins, color="#cf2f4b", alpha=0.7, label=f"new points: {np.mean(actual):.0%}")
plt.gca().set(title="Learning from coin tosses", xlabel="error of the chosen k", ylabel="runs")
plt.legend(title="mean error")
plt.show()

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# The winner claims about 34%, and delivers 50%. Each of the 30 scores is fair by itself, but the
# lowest of 30 noisy scores is usually a lucky one.
#
# The same happened on the moons. The search reported 13%, but no rule at all can beat the Bayes
# error, which is 14% there. The test error of the chosen $k$ is 16%.
#
# </details>

# %% [markdown]
# **Why?** How would you measure the chosen rule's error, so that choosing cannot affect the figure?

# %% [markdown] tags=["answer"]
# **Answer.** Use three parts. Fit on the *training* points, choose on the *validation* points, and
# score the final model once on *test* points that played no part in either. If you go back and
# change something after seeing that score, the test points have become validation points.

# %% [markdown]
# ## 5. The curse of dimensionality
#
# The bias is small only if the neighbours are close. Spread points evenly in a cube of edge 1 with
# $d$ dimensions, and ask for a smaller cube that holds a tenth of them.
#
# **Predict.** In two dimensions its edge is 0.32. What is it in ten? Decide, then move $d$.

# %%
far = explore.curse(d=2)
far

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# The small cube's share of the points is its volume, $\text{edge}^d$, so
#
# $$\text{edge} = \text{fraction}^{1/d}$$
#
# At $d = 10$ that is 0.79: the "neighbourhood" spans most of every axis. At $d = 200$, nine in ten
# distances are within about 7% of the typical one, so the nearest point is hardly nearer than any
# other. On the right, the two moons get extra features that are pure noise. No information is
# lost, yet the error of k-NN climbs from 4% to 27% at $d = 20$, and to 40% at $d = 200$.
#
# </details>

# %% [markdown]
# **Why?** At $d = 20$, raise **points n** from 100 to 1,000. Why does it help so little? And how
# could k-NN do so well on the digits of lab 1, which have 64 dimensions?

# %% [markdown] tags=["answer"]
# **Answer.** The error only falls to 22%. Ten times the data shrinks the edge by a factor of
# $10^{1/20}$, about 1.12. To halve it would take $2^{20}$, a million times the data. Digits escape
# because they do not fill their cube: their pixels vary together, in far fewer than 64 ways.

# %% [markdown]
# That is the core. Next: [3 · Least squares](03_least_squares.ipynb), which trades locality for an
# assumption about the whole function.

# %% [markdown]
# ## Investigation: an honest error with no points to spare
#
# You have 50 labelled points, too few to set a test set aside. You choose $k$ by 5-fold
# cross-validation, and must say how good the result is. There are two figures that you could
# report:
#
# - the **best validation error** of that search;
# - the **nested** error. Hold out each of five outer folds in turn. Run the *whole search* on the
#   other four, and score its winner on the fold held out. Average the five scores.
#
# How optimistic is the first, and does the second mend it? Use `two_moons(50, flip=0.3, seed=rng)`,
# where you can draw more points and so learn the true error. Its rows come in random order, and
# `flip` is the share of wrong labels. Try the odd $k$ below 30, as an inner search trains on only
# 32 points. Use your `v_fold_splits` for the outer folds. A search has `best_error`, and
# `best_model`, which is fitted to all the points that it was given. In a loop, pass
# `show_notes=False` to keep it quiet.
#
# Hand in a plan, one figure, and a conclusion that the figure supports.
#
# <details><summary><b>If you are stuck</b> (click)</summary>
#
# - Write `tune(X, y)`, which returns a search. Nesting is then a loop that calls
#   `tune(X[train], y[train])`.
# - For one data set you need three numbers: the two figures, and the error of `best_model` on 1,000
#   new points.
# - One data set shows nothing. Repeat for 100, and look at *reported minus true*: at its mean, and
#   at its spread.
#
# </details>

# %% [markdown]
# **Plan.** What is the true figure that both are trying to estimate? What will you repeat, how
# often, and what will you plot? What do you expect?

# %% [markdown] tags=["answer"]
# **Answer.** The true figure is the error, on new points, of the model that the search returns. For
# each of 100 data sets, subtract it from both estimates. An honest estimate gives gaps that centre
# on 0, so draw a histogram of each. The best validation error should be too low. The nested one
# could be a little too high, as it trains on 40 points.

# %% tags=["experiment"]
# BEGIN SOLUTION
rng = np.random.default_rng(0)


def tune(X, y):
    return cross_validate(KNN(), X, y, {"k": range(1, 30, 2)}, loss="zero_one", show_notes=False)


def error(model, X, y):
    return np.mean(np.sign(model.predict(X)) != y)


def nested_error(X, y):
    splits = v_fold_splits(len(y), 5)
    return np.mean([error(tune(X[a], y[a]).best_model, X[b], y[b]) for a, b in splits])


gaps = {"best validation error": [], "nested error": []}
for _ in range(100):
    few = two_moons(50, flip=0.3, seed=rng)
    winner = tune(*few)
    true_error = error(winner.best_model, *two_moons(1000, flip=0.3, seed=rng))
    gaps["best validation error"].append(100 * (winner.best_error - true_error))
    gaps["nested error"].append(100 * (nested_error(*few) - true_error))

_, axes = plt.subplots(2, figsize=(7, 4.2), layout="constrained", sharex=True, sharey=True)
for ax, (name, gap) in zip(axes, gaps.items(), strict=True):
    ax.hist(gap, np.arange(-32, 33, 4), color="purple", alpha=0.7)
    ax.axvline(0, color="black")
    ax.set(title=f"{name}: mean {np.mean(gap):+.1f}, spread {np.std(gap):.1f}", ylabel="data sets")
ax.set_xlabel("reported minus true error, in percentage points")
plt.show()
# END SOLUTION

# %% [markdown]
# **Conclude.** How far off is each figure on average, and how far on a single data set? Which would
# you report, and with what warning?

# %% [markdown] tags=["answer"]
# **Answer.** The best validation error is about 7 percentage points too low on average, and it
# flatters nearly nine data sets in ten. Nesting removes that optimism, as no point helps to choose
# the model that it scores. It errs by about 2 points the other way, in part because it trains on
# only 40 points.
#
# Nesting cures the bias, and not the noise: on a single data set its gap has a spread of about 8
# points. I would report the nested error, and warn that with 50 points it could be off by 15.

# %% [markdown]
# ## Extra: fit with one loss, choose with another
#
# A **loss** is the price of a prediction. An average is the constant with the least *squared* loss
# $(y - f(x))^2$, so that is the loss that k-NN fits with. We chose $k$ by the *zero-one* loss,
# which counts wrong signs. The two roles are separate, and we could choose by either. The shaded
# bands below show how uncertain the mean of the five folds is.
#
# **Predict.** Which loss gives the smoother curve? Will they choose the same $k$?

# %%
X, y = two_moons(100, noise=0.24, flip=0.1, seed=3)
grid = {"k": range(1, 60, 2)}
counted = cross_validate(KNN(), X, y, grid, folds=5, loss="zero_one")
squared = cross_validate(KNN(), X, y, grid, folds=5, loss="squared")

_, (left, right) = plt.subplots(1, 2, figsize=(10, 3.8), layout="constrained")
counted.plot(left)
squared.plot(right)
plt.show()

# %% [markdown]
# **Why?** Compare the shapes of the two curves. Why do they differ, and when would you prefer each
# loss?

# %% [markdown] tags=["answer"]
# **Answer.** Counting mistakes chooses $k = 13$, and the squared loss $k = 7$. The count moves in
# jumps: it changes only when some $f(x)$ crosses 0, and then by a whole mistake. The squared loss
# also notices a vote becoming more or less clear. Choose by the loss that you will be judged by,
# unless there are so few points that its curve is mostly luck.

# %% [markdown]
# ## Extra: leave-one-out

# %% [markdown]
# **Write it.** `y` holds −1 and +1. Predict each of the $n$ points by k-NN from all the others, and
# return the fraction of wrong signs. Again $k$ may be even, and a tied vote counts as wrong. If you
# get 0 at $k = 1$, ask which point was the nearest.


# %%
def leave_one_out_error(X, y, k):
    # BEGIN SOLUTION
    distances = np.linalg.norm(X[:, None] - X, axis=2)
    np.fill_diagonal(distances, np.inf)  # a point may not vote for itself
    f = y[np.argsort(distances, axis=1)[:, :k]].mean(axis=1)
    return np.mean(np.sign(f) != y)
    # END SOLUTION


check(leave_one_out_error)

# %%
hint("leave_one_out_error")

# %% [markdown]
# Here are the package's own splits. Its `v_fold` can also give each fold its share of each class.

# %%
show_source(v_fold)
