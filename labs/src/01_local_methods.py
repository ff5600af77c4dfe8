# %% [markdown]
# # 1 · Local methods
#
# Points that are close together tend to have the same label. That one idea is enough to build a
# learning algorithm. After this lab you can:
#
# - write k nearest neighbours and Parzen windows in a few lines each;
# - read a decision boundary, and say how it is drawn;
# - explain how a close fit to the training points can mislead.
#
# The core takes about 45 minutes, the investigation as long again, and the extras 30 more. Run one
# cell at a time, with **Shift + Enter**, and make each prediction before you run the cell below it.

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
# On the left of the next picture are 20 training points, one of them with a wrong label. In the
# middle is the population that they came from, which a real learner never sees. 5% of its labels
# are wrong too.
#
# **Predict.** What fraction of the training points will this rule get wrong? And of the population?
# Decide, run the cell, and tick **test error**.

# %%
nearest = explore.knn(k=1, show_test=False, show_bayes=False)
nearest

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# The black curve, where the answer changes, is the **decision boundary**. The training error is 0,
# because each training point is its own nearest neighbour. The test error, measured on the
# population, is about 20%. The orange point on the far left has claimed a whole region of the blue
# moon.
#
# </details>

# %% [markdown]
# One orange training point has the wrong label. Set **a click** to *flips a label*, and click that
# point to mend it. Then drag some points about, and watch how far the boundary follows them.

# %% [markdown]
# **Why?** Tick **Bayes** to see the best boundary that any rule could have. Even that one is wrong
# for part of the population, which is called the **Bayes error**. Where do those errors come from?

# %% [markdown] tags=["answer"]
# **Answer.** The Bayes error is 7.6%, and has two sources. 5% of the labels are flipped at random,
# which nothing can predict. And the moons overlap, so in the strip between them both labels occur.
# Any error beyond that comes from learning with a few noisy examples: mending the one wrong label
# takes this rule from 20% to 13%.

# %% [markdown]
# ## 2. Ask more neighbours
#
# One neighbour can be wrong, so let $k$ of them vote. This is **k nearest neighbours**, or k-NN,
# and the rule above was 1-NN. The vote is an average:
#
# $$f(x) = \frac{1}{k} \sum_{i \in N_k(x)} y_i$$
#
# where $N_k(x)$ lists the $k$ training points nearest to $x$. The sign of $f$ is the label, and its
# size is how clear the vote is.
#
# **Predict.** As $k$ goes from 1 to 20, does the training error rise or fall? Does the test error?
# What will the picture be at $k = 20$? Decide, move the slider, and then tick **test error**.

# %%
vote = explore.knn(k=5, probe=(-0.6, 0.9), show_test=False)
vote

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# The spokes join the ✕ to its neighbours; click elsewhere among the points to move it. At $k = 5$
# the wrong label is outvoted: the training error goes up, and the test error is half that of 1-NN.
# At $k = 20$ every place has the same voters, so the whole plane gets one label.
#
# </details>

# %% [markdown]
# **Why?** At $k = 2$, grey regions appear. What is $f$ there, and why does $k = 3$ have none?

# %% [markdown] tags=["answer"]
# **Answer.** $f = 0$: one neighbour says −1 and the other +1. An odd number of ±1 votes cannot
# sum to 0, which is why people prefer odd $k$ for two classes.

# %% [markdown]
# **Write it.** `X` has a row for each training point, and `queries` a row for each new point, with
# any number of features. Return an array with $f$ (not its sign) at each query: the mean of `y`
# over the $k$ nearest points, by the ordinary (Euclidean) distance.
#
# `y` may hold any numbers, not only ±1, and $k$ may be anything from 1 to $n$, odd or even. If
# several points are equally far from a query, each counts once.
#
# In every exercise the arrays are numpy arrays, and you must leave them unchanged. `check` tries
# your function and says what is wrong, and the cell after it has hints.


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
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# The coarse curve cuts corners, but it is the same classifier. Only the picture needs a grid.
#
# </details>

# %% [markdown]
# ## 4. Fit against stability
#
# Your training set is an accident: tomorrow you would have collected other points. A rule that
# has learnt the problem, and not the accident, should give about the same answer either way.
#
# **Predict.** Two people each draw 100 points and run 1-NN. On what fraction of new points do they
# disagree? Will a larger $k$ help?

# %%
samples = explore.stability(k=1)
samples

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# At $k = 1$ each rule fits its own sample perfectly, and two of them disagree on more than a
# fifth of new points. Near $k = 11$ the boundaries gather around the best one. By $k = 49$ they
# still agree well, but on a curve that is too straight.
#
# So $k$ trades **fit** for **stability**. A rule that fits closely but is unstable *overfits*. One
# that is stable but fits badly *underfits*. The test error is lowest in between.
#
# </details>

# %% [markdown]
# **Why?** Why can't we choose $k$ by taking the lowest training error?

# %% [markdown] tags=["answer"]
# **Answer.** It would always choose $k = 1$, whose training error is 0 whatever the labels are,
# even if they are coin tosses. We need points that the rule has not seen. That is lab 2.

# %% [markdown]
# **Write it.** Wrong labels are a good way to test a learner. `y` holds −1 and +1. Return a copy in
# which exactly `round(fraction * len(y))` signs are changed; `fraction` may be anything from 0
# to 1. Choose the places with the random generator `rng` alone, so that any set of places could
# come up.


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
# **Parzen window** of width $\sigma$ fades the votes out instead. The vote is a weighted average,
# and the weights follow a bell curve, or **Gaussian**:
#
# $$f(x) = \frac{\sum_i w_i y_i}{\sum_i w_i}, \qquad w_i = e^{-\|x - x_i\|^2 / (2\sigma^2)}$$
#
# **Predict.** Which end of the $\sigma$ slider will behave like $k = 1$? Decide, try both ends, and
# then tick **test error**.

# %%
window = explore.parzen(n=100, flip=0.1, seed=2, probe=(0.4, 0.3), show_test=False)
window

# %% [markdown]
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# The thicker a spoke, the larger its weight. A narrow window hears only the nearest point, as 1-NN
# does. A very wide one hears all points almost equally, and gives the majority's label everywhere.
# $\sigma$ plays the part of $k$, and again the best value is in between, here near 0.25.
#
# </details>

# %% [markdown]
# **Why?** Move the ✕ from a crowded place to an empty one. How do k-NN and Parzen windows differ
# in the number of points that matter there?

# %% [markdown] tags=["answer"]
# **Answer.** k-NN fixes the number of voters, and reaches as far as it must to find them. A
# window fixes the reach, so it averages many points where the data are dense, and few where they
# are sparse.

# %% [markdown]
# **Write it.** Return $f$ at each query, with the Gaussian weights above. As before, there may be
# any number of features, and `y` may hold any numbers. The formula as it stands is enough.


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
# Put yours on a slider. It will work down to $\sigma = 0.05$, and then break.

# %%
my_window = explore.custom(parzen_predict, {"sigma": [0.03, 0.05, 0.1, 0.2, 0.5, 1]}, sigma=0.2)
my_window

# %% [markdown]
# **Why?** At $\sigma = 0.03$ the formula gives NaN, "not a number", in the corners of the picture.
# Work out a weight for a point at a distance of 1.2, knowing that a computer rounds anything below
# about $e^{-745}$ to 0. What goes wrong, and how could you mend it without changing $f$?

# %% [markdown] tags=["answer"]
# **Answer.** The weight is $e^{-800}$, which rounds to 0. If no point is nearer than that, $f$ is
# 0/0. Subtract the smallest squared distance from them all. The nearest point then has weight 1,
# and the common factor cancels in $f$.

# %% [markdown]
# The package's own `Parzen` has no trouble there. Compare its lines with yours.

# %%
show_source(Parzen)

# %% [markdown]
# That is the core. Next: [2 · Choosing k](02_choosing_k.ipynb).

# %% [markdown]
# ## Investigation: how does the best k move?
#
# Is there a value of $k$ that you could recommend to everyone? Find out how the best $k$ depends on
# the number of training points $n$, and on the share of their labels that are wrong.
#
# Use your own `knn_predict` and `flip_some`. `X, y = two_moons(n, seed=rng)` draws new points with
# no flipped labels, where `rng = np.random.default_rng(0)` is made once. Up to 300 training points,
# and as many test points, keep it quick.
#
# Hand in a plan, one figure, and a conclusion that the figure supports.
#
# <details><summary><b>If you are stuck</b> (click)</summary>
#
# - Start with one $n$ and one share. Plot the test error against $k$, measured on fresh points.
# - Run that twice. If the best $k$ changes, average the curves of ten samples before you look for
#   the lowest point.
# - Let $k$ and $n$ grow by factors (1, 3, 5, 9, 15, …), and use `plt.semilogx`.
# - Flip only the training labels. Flipping test labels adds noise, and favours no $k$.
#
# </details>

# %% [markdown]
# **Plan.** What will you vary, what will you measure, and how will you tell an effect from luck?
# What do you expect to find?

# %% [markdown] tags=["answer"]
# **Answer.** Cross three sizes with three shares of flipped labels. For each pair, draw ten
# training sets, and score every $k$ on the same clean test points. Plot the whole mean curve, since
# a lowest point means little if the curve is flat around it. More wrong labels should need more
# voters. For $n$ it is less clear.

# %% tags=["experiment"]
# BEGIN SOLUTION
rng = np.random.default_rng(0)
X_test, y_test = two_moons(300, seed=rng)


def mean_errors(n, fraction, ks):
    errors = []
    for _ in range(10):
        X, y = two_moons(n, seed=rng)
        y = flip_some(y, fraction, rng)
        errors.append([np.mean(np.sign(knn_predict(X, y, X_test, k)) != y_test) for k in ks])
    return np.mean(errors, axis=0)


curves, best_k = {}, {}
_, axes = plt.subplots(1, 3, figsize=(10, 3.4), layout="constrained", sharey=True)
for ax, fraction in zip(axes, [0, 0.1, 0.3], strict=True):
    for n, colour in [(30, "teal"), (100, "purple"), (300, "black")]:
        ks = [k for k in (1, 3, 5, 9, 15, 25, 45, 75) if k < n]
        curve = curves[n, fraction] = mean_errors(n, fraction, ks)
        best_k[n, fraction] = ks[curve.argmin()]
        ax.semilogx(ks, curve, color=colour, label=f"n = {n}: best k = {best_k[n, fraction]}")
        ax.plot(best_k[n, fraction], curve.min(), "*", color=colour, markersize=12)
    ax.set(title=f"{fraction:.0%} flipped", xlabel="k", xticks=ks, xticklabels=ks, ylim=(0, 0.55))
    ax.minorticks_off()
    ax.legend(loc="upper left")
axes[0].set_ylabel("test error")
plt.show()
# END SOLUTION

# %% [markdown]
# **Conclude.** How does the best $k$ move with each? When does the choice matter most, and what
# would you tell someone who always takes $k = 5$?

# %% [markdown] tags=["answer"]
# **Answer.** The best $k$ grows with both. With 30% flipped it goes from 5 to 15 to 45 as $n$ goes
# from 30 to 100 to 300. Wrong labels need more voters to outvote them, and more points let you have
# those voters without reaching further.
#
# With few wrong labels and 300 points, the curve is so flat that the star's place is luck: anything
# from 5 to 45 is within two percentage points of the best. The choice matters most when many labels
# are wrong. There $k = 5$ is wrong 20% of the time, and $k = 45$ under 5%. So no one value suits
# everyone, and $k$ must be chosen from the data.

# %% [markdown]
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
# **Predict.** We will also try a distance that compares only the total amount of ink. How will it
# do?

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
# <details><summary><b>Explanation</b> (click once you have tried)</summary>
#
# The first three get about nine digits in ten right. Ink is little better than a guess.
# The algorithm is the same in all four: what you know about the problem goes into the distance.
#
# </details>

# %% [markdown]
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
# **Why?** Look at where the average strays from the truth. Why there, and why does the local line
# not?

# %% [markdown] tags=["answer"]
# **Answer.** It strays at both ends. In the middle, the higher points on one side of the window
# cancel the lower points on the other. At an end, all the neighbours lie on one side, and pull the
# average their way. A line has a slope, so it can allow for that.

# %% [markdown]
# ## Extra: a slider of your own
#
# The explorers are made for you, but any plot can have a slider. With the `ipywidgets` package it
# takes three parts: a slider, an `Image` to hold the plot, and a function that draws. `observe`
# wires them up, so that your function is called whenever the slider's value changes.
#
# `continuous_update=False` waits until you let go, which suits a plot that is slow to draw. Fixed
# axes keep the picture from jumping.

# %%
import io

from ipywidgets import Image, IntSlider, VBox


def png_of(places, values, f):
    """A picture of the points and of the function f."""
    figure, ax = plt.subplots(figsize=(7, 3), layout="constrained")
    along = np.linspace(0, 1, 200)[:, None]
    ax.plot(places, values, ".", color="grey")
    ax.plot(along, f(along), color="black")
    ax.set(xlabel="x", ylabel="y", ylim=(-2.5, 2.5))
    file = io.BytesIO()
    figure.savefig(file, format="png")
    plt.close(figure)  # or every move would leave a figure behind
    return file.getvalue()


k_slider = IntSlider(value=5, min=1, max=60, description="k", continuous_update=False)
knn_image = Image(format="png", width=700)


def draw_knn(change=None):
    places, values = datasets.Sine(noise=0.3).sample(60, seed=0)
    knn_image.value = png_of(places, values, KNN(k_slider.value).fit(places, values).predict)


draw_knn()
k_slider.observe(draw_knn, names="value")
VBox([k_slider, knn_image])

# %% [markdown]
# **Write it.** Do the same for your `parzen_predict`, with one slider for $\sigma$ from 0.01 to 1,
# and another for the noise in the data. There is no check: look at the picture.
#
# - A width wants steps that multiply, so import `FloatLogSlider`. Its `min` and `max` are
#   *exponents*: `min=-2` means 0.01. Its `value` is the number itself. `FloatSlider` will do for
#   the noise.
# - Keep the seed fixed, or every move will draw new points, and you will not see what $\sigma$ did.
# - Call your function once yourself, as above. When a slider calls it, an error may not be shown.

# %%
# BEGIN SOLUTION
from ipywidgets import FloatLogSlider, FloatSlider

sigma_slider = FloatLogSlider(value=0.05, min=-2, max=0, description="σ", continuous_update=False)
noise_slider = FloatSlider(value=0.3, min=0, max=1, description="noise", continuous_update=False)
parzen_image = Image(format="png", width=700)


def draw_parzen(change=None):
    places, values = datasets.Sine(noise=noise_slider.value).sample(60, seed=0)
    parzen_image.value = png_of(
        places, values, lambda queries: parzen_predict(places, values, queries, sigma_slider.value)
    )


draw_parzen()
sigma_slider.observe(draw_parzen, names="value")
noise_slider.observe(draw_parzen, names="value")
VBox([sigma_slider, noise_slider, parzen_image])
# END SOLUTION
