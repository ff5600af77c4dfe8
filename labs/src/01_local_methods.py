# %% [markdown]
# # 1 · Local methods
#
# Points that are close together tend to have the same label. That one idea is enough to build a
# learning algorithm. After this lab you can:
#
# - write k nearest neighbours and Parzen windows in a few lines each;
# - read a decision boundary, and say how it is drawn;
# - explain why a perfect fit to the training points is not the goal.
#
# The core takes about 45 minutes, and the extras 20 more. Run each cell with **Shift + Enter**.

# %%
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from rosalab import KNN, Classifier, Parzen, datasets, explore, plot, two_moons
from rosalab.exercises import check, hint, show_source

# %% [markdown]
# ## 1. Copy the nearest label
#
# We have $n$ examples. Each is a point $x_i$ with a label $y_i$, here −1 (blue) or +1 (orange). A
# point's coordinates are its **features**; these points have two. What label should a new point
# get? The simplest answer: that of the closest example.
#
# On the left below are 20 training points, one of them with a wrong label. In the middle is the
# population that they came from, which a real learner never sees. 5% of its labels are wrong too.
#
# **Predict.** What fraction of the training points will this rule get wrong? And of the
# population? Decide, then tick **test error**.

# %%
nearest = explore.knn(k=1, show_test=False, show_bayes=False)
nearest

# %% [markdown]
# The black curve, where the answer changes, is the **decision boundary**. The training error is 0,
# because each training point is its own nearest neighbour. The test error, measured on the
# population, is about 20%. The orange point on the far left has claimed a whole region of the blue
# moon.
#
# Set **a click** to *flips a label*, and click that point to mend it. Then drag some points about,
# and watch how far the boundary follows them.
#
# **Why?** Tick **Bayes** to see the best boundary that any rule could have. Even that one is wrong
# for 7.6% of the population. That figure is the **Bayes error**. Where do those errors come from?

# %% [markdown] tags=["solution"]
# **Answer.** From two places. 5% of the labels are flipped at random, which nothing can predict.
# And the moons overlap, so in the strip between them both labels occur. Any error beyond that
# comes from learning with a few noisy examples: mending the one wrong label takes this rule from
# 20% to 13%.

# %% [markdown]
# ## 2. Ask more neighbours
#
# One neighbour can be wrong, so let $k$ of them vote. This is **k nearest neighbours**, or k-NN,
# and the rule above was 1-NN.
#
# **Predict.** As $k$ goes from 1 to 20, does the training error rise or fall? Does the test
# error? What will the picture be at $k = 20$?

# %%
vote = explore.knn(k=5, probe=(-0.6, 0.9))
vote

# %% [markdown]
# The spokes join the ✕ to its neighbours; click elsewhere among the points to move it. The vote is
# an average:
#
# $$f(x) = \frac{1}{k} \sum_{i \in N_k(x)} y_i$$
#
# where $N_k(x)$ lists the $k$ training points nearest to $x$. The sign of $f$ is the label, and
# its size is how clear the vote is. At $k = 5$ the wrong label is outvoted: the training error
# goes up, and the test error is half that of 1-NN. At $k = 20$ every place has the same voters, so
# the whole plane gets one label.
#
# **Why?** At $k = 2$, grey regions appear. What is $f$ there, and why does $k = 3$ have none?

# %% [markdown] tags=["solution"]
# **Answer.** $f = 0$: one neighbour says −1 and the other +1. An odd number of ±1 votes cannot
# sum to 0, which is why people prefer odd $k$ for two classes.

# %% [markdown]
# **Write it.** `X` has a row for each training point, and `queries` a row for each new point. `y`
# holds the labels. Return an array with $f$ (not its sign) at each query, using the ordinary
# (Euclidean) distance. `check` tries your function and says what is wrong, and the cell after it
# has hints.


# %%
def knn_predict(X, y, queries, k):
    # BEGIN SOLUTION
    distances = np.linalg.norm(queries[:, None] - X, axis=2)  # a row for each query
    neighbours = np.argsort(distances, axis=1)[:, :k]
    return y[neighbours].mean(axis=1)
    # END SOLUTION


check(knn_predict)

# %%
hint("knn_predict")

# %% [markdown]
# Once the check passes, run this cell to put *your* function on a slider.

# %%
mine = explore.custom(knn_predict, {"k": range(1, 31)})
mine

# %% [markdown]
# ## 3. How is a boundary drawn?
#
# No formula gives the boundary. We evaluate $f$ on a grid, and trace the curve where it is 0.
#
# **Predict.** The grid below has only 25 × 25 nodes. What will that do to the curve?

# %%
X, y = two_moons(100, flip=0.05, seed=0)
f = KNN(k=9).fit(X, y)

across, up = np.meshgrid(np.linspace(-1.5, 2.5, 25), np.linspace(-1.75, 2.25, 25))
on_grid = f.predict(np.c_[across.ravel(), up.ravel()]).reshape(25, 25)

shades = LinearSegmentedColormap.from_list("f", ["tab:blue", "gainsboro", "tab:orange"])
_, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
plt.colorbar(left.scatter(across, up, c=on_grid, cmap=shades, s=28), label="f(x)")
left.contour(across, up, on_grid, levels=[0], colors="black")
left.set(title="f on a coarse grid, and its zero level", xlabel="x₁", ylabel="x₂", aspect="equal")
plot.decision_boundary(f, X, y, ax=right).set_title("The same f on a fine grid")
plt.show()

# %% [markdown]
# The coarse curve cuts corners, but it is the same classifier. Only the picture needs a grid.
#
# ## 4. Fit against stability
#
# Your training set is an accident: tomorrow you would have collected other points. A rule that
# has learnt the problem, and not the accident, should give about the same answer either way.
#
# **Predict.** Two people each draw 100 points and run 1-NN. On what fraction of new points do
# they disagree? Will a larger $k$ help?

# %%
samples = explore.stability(k=1)
samples

# %% [markdown]
# At $k = 1$ each rule fits its own sample perfectly, and two of them disagree on more than a
# fifth of new points. Near $k = 11$ the boundaries gather around the best one. By $k = 49$ they
# still agree well, but on a curve that is too straight.
#
# So $k$ trades **fit** for **stability**. A rule that fits closely but is unstable *overfits*. One
# that is stable but fits badly *underfits*. The test error is lowest in between.
#
# **Why?** Why can't we choose $k$ by taking the lowest training error?

# %% [markdown] tags=["solution"]
# **Answer.** It would always choose $k = 1$, whose training error is 0 whatever the labels are,
# even if they are coin tosses. We need points that the rule has not seen. That is the next lab.

# %% [markdown]
# **Write it.** Wrong labels make 1-NN much less stable, so they are a good way to test a learner.
# Return a copy of `y` in which exactly `round(fraction * len(y))` signs are changed, chosen with
# the random generator `rng`.


# %%
def flip_some(y, fraction, rng):
    # BEGIN SOLUTION
    flipped = y.copy()
    flipped[rng.choice(len(y), size=round(fraction * len(y)), replace=False)] *= -1
    return flipped
    # END SOLUTION


check(flip_some)

# %%
hint("flip_some")

# %% [markdown]
# ## 5. Let every point vote, by its distance
#
# In k-NN the last neighbour counts as much as the first, and the next one counts for nothing. A
# **Parzen window** of width $\sigma$ fades the votes out instead.
#
# **Predict.** Which end of the $\sigma$ slider will behave like $k = 1$?

# %%
window = explore.parzen(n=100, flip=0.1, seed=2, probe=(0.4, 0.3))
window

# %% [markdown]
# The vote is now a weighted average. The weights follow a bell curve, or **Gaussian**, and the
# thicker a spoke, the larger its weight.
#
# $$f(x) = \frac{\sum_i w_i y_i}{\sum_i w_i}, \qquad w_i = e^{-\|x - x_i\|^2 / (2\sigma^2)}$$
#
# A narrow window hears only the nearest point, as 1-NN does. A very wide one hears all points
# almost equally, and gives the majority's label everywhere. $\sigma$ plays the part of $k$, and
# again the best value is in between, here near 0.25.
#
# **Why?** Move the ✕ from a crowded place to an empty one. How do k-NN and Parzen windows differ
# in the number of points that matter there?

# %% [markdown] tags=["solution"]
# **Answer.** k-NN fixes the number of voters, and reaches as far as it must to find them. A
# window fixes the reach, so it averages many points where the data are dense, and few where they
# are sparse.

# %% [markdown]
# **Write it.** Return $f$ at each query, with the Gaussian weights above.


# %%
def parzen_predict(X, y, queries, sigma):
    # BEGIN SOLUTION
    squared = ((queries[:, None] - X) ** 2).sum(axis=2)
    w = np.exp(-squared / (2 * sigma**2))
    return w @ y / w.sum(axis=1)
    # END SOLUTION


check(parzen_predict)

# %%
hint("parzen_predict")

# %% [markdown]
# Compare yours with the package's. It has one more trick, for queries so far from the data that
# every weight rounds to 0. Can you find it?

# %%
show_source(Parzen)

# %% [markdown] tags=["solution"]
# **Answer.** It is in `window_weights`, which subtracts the smallest squared distance from them
# all. The nearest point then has weight 1, and the common factor cancels in $f$.

# %% [markdown]
# That is the core. Next: [2 · Choosing k](02_choosing_k.ipynb).
#
# ## Extra: what does "near" mean?
#
# A local method needs only a distance, so it works on anything that you can compare. The
# **Manhattan** distance adds up the differences, $\sum_j |a_j - b_j|$. The **Hamming** distance
# counts the coordinates that differ, which suits yes-or-no features. Or you can write your own.
#
# Here each point is an 8 × 8 image of a handwritten digit, so it has 64 coordinates. We make each
# pixel black or white for Hamming. There are ten labels now, so `Classifier` holds a vote for each
# and picks the winner.
#
# **Predict.** The last distance below compares only the total amount of ink. How will it do?

# %%
digits = datasets.load("digits")
train, labels = digits.X[:1000], digits.y[:1000]
test, answers = digits.X_test[:200], digits.y_test[:200]


def difference_in_ink(a, b):
    return abs(a.sum() - b.sum())


accuracy = {
    "Euclidean": Classifier(KNN(1)).fit(train, labels).score(test, answers),
    "Manhattan": Classifier(KNN(1, "manhattan")).fit(train, labels).score(test, answers),
    "Hamming": Classifier(KNN(1, "hamming")).fit(train > 8, labels).score(test > 8, answers),
    "ink": Classifier(KNN(1, difference_in_ink)).fit(train, labels).score(test, answers),
}
for name, correct in accuracy.items():
    print(f"{name:10} {correct:.0%} correct")

# %% [markdown]
# The first three get about nine digits in ten right. Ink is little better than a guess.
# The algorithm is the same in all four: what you know about the problem goes into the distance.
#
# ## Extra: a local line in place of a local average
#
# The same $f$ estimates quantities as well as labels. An average is the *constant* that best fits
# the points in the window. **Local linear regression** fits them with a *line*.
#
# **Predict.** The true function below is a straight line. Where will the average go wrong?

# %%
slope = datasets.Line(noise=0.1)
x, heights = slope.sample(80, seed=0)
along = slope.grid()
average = Parzen(sigma=0.15).fit(x, heights).predict(along)
local_line = Parzen(sigma=0.15, local_linear=True).fit(x, heights).predict(along)

plt.figure(figsize=(7, 3.6), layout="constrained")
plt.plot(x, heights, ".", color="grey", label="training points")
plt.plot(along, average, color="purple", label="local average", linewidth=2.5)
plt.plot(along, local_line, color="black", label="local line", linewidth=2.5)
plt.plot(along, slope.truth(along), "--", color="mediumseagreen", label="truth")
plt.gca().set(xlabel="x", ylabel="y")
plt.legend()
plt.show()

# %% [markdown]
# **Why?** The average bends away at both ends, and the local line does not. Why there?

# %% [markdown] tags=["solution"]
# **Answer.** In the middle, the higher points on one side of the window cancel the lower points on
# the other. At an end, all the neighbours lie on one side, and pull the average their way. A line
# has a slope, so it can allow for that.
