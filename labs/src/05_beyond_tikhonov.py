# %% [markdown]
# # 5 · Beyond Tikhonov
#
# Kernel RLS adds a penalty to the squared loss (this is *Tikhonov* regularization), and solves one
# $n \times n$ system. Each part of that recipe can be changed. After this lab you can:
#
# - regularize with no penalty at all, by stopping an iteration early;
# - split a large problem into pieces, and choose $\lambda$ for their average;
# - say what a support vector is, and why the squared loss has no such thing.
#
# The core takes about 45 minutes, and the extras 20 more.

# %%
import matplotlib.pyplot as plt
import numpy as np

from rosalab import (
    Classifier,
    EarlyStopping,
    Gaussian,
    KernelRLS,
    Nystrom,
    SpectralCutoff,
    datasets,
    explore,
    two_moons,
)
from rosalab.exercises import check, hint, show_source

# %% [markdown]
# ## 1. Stop before you arrive
#
# Forget the penalty. Start from $f = 0$, and take small steps that each lower the training error.
# The data are 40 noisy values of a sine, and $f(x) = \sum_i c_i K(x_i, x)$ as before.
#
# **Predict.** The training error can only fall. What will the test error do over 10,000 steps?
# Decide, then press **▶**, or **Step** to go one notch at a time.

# %%
descent = explore.early_stopping(steps=1)
descent

# %% [markdown]
# The broad shape arrives first, and the noise later. The test error is lowest after about 30
# steps, and by the end it is worse than after the first. Each step of **gradient descent** adds a
# little of what is still unexplained:
#
# $$c \leftarrow c + \frac{1}{n} (y - Kc)$$
#
# The right panel splits $y$ along the eigenvectors of $K/n$, one dot each. Large eigenvalues
# belong to smooth patterns, and small ones to wiggles. After $t$ steps, the share fitted along
# eigenvalue $s$ is
#
# $$1 - (1 - s)^t$$
#
# That is near 1 if $s$ is well above $1/t$, and near 0 if it is well below. Tikhonov's share,
# $s/(s + \lambda)$, makes the same switch at $\lambda$. So **$t$ steps act like
# $\lambda \approx 1/t$**, which is why the purple curve stays near the black one.
#
# **Why?** Open **More**, and set the noise to 0. Why does stopping early no longer help?

# %% [markdown] tags=["solution"]
# **Answer.** Late steps fit the fine detail of $y$. With noise, that detail is mostly accident.
# With none, it all belongs to the true function, and the test error falls to the last step.

# %% [markdown]
# **Write it.** Start from $c = 0$, make the update above `steps` times, and return $c$.


# %%
def gradient_descent(K, y, steps):
    # BEGIN SOLUTION
    c = np.zeros(len(y))
    for _ in range(steps):
        c = c + (y - K @ c) / len(y)
    return c
    # END SOLUTION


check(gradient_descent)

# %%
hint("gradient_descent")

# %% [markdown]
# ## 2. Get there sooner
#
# A step costs about $n^2$ operations, and solving the system about $n^3$. One run also passes
# through every amount of regularization on its way. Two methods take better steps for the same
# cost. The **accelerated** one keeps some of its speed from the last step. **Conjugate gradient**
# takes the best combination of all the directions so far.
#
# **Predict.** Will a faster method reach a *lower* test error? Try all three under **method**.

# %%
faster = explore.early_stopping(method="accelerated", steps=5)
faster

# %% [markdown]
# The three stars are at the same height, about 0.22. Only the time differs: 34 steps for plain
# gradient descent, 12 when accelerated, and 2 for conjugate gradient. A faster method gives the
# same quality for less work, and it also overfits sooner. It soon runs ahead of the purple curve,
# because $\lambda \approx 1/t$ is the rule for plain gradient descent only.
#
# **Why?** A friend runs conjugate gradient until the training error stops changing, "to be safe".
# What goes wrong, and what should decide when to stop?

# %% [markdown] tags=["solution"]
# **Answer.** That is $\lambda = 0$: the curve chases the noisy points, and swings far off the
# picture between them. The number of steps is a parameter like $k$ or $\lambda$. Hold some points
# out, and stop where the error on them is lowest.

# %% [markdown]
# Each of the three is a short loop.

# %%
show_source(EarlyStopping)

# %% [markdown]
# ## 3. Split, solve and average
#
# With a million points, $K$ fills 8 terabytes. So deal the points at random into $m$ pieces, run
# kernel RLS on each, perhaps on $m$ machines, and average the functions:
#
# $$f(x) = \frac{1}{m} \sum_{j=1}^{m} f_j(x)$$
#
# The work of solving falls from $n^3$ to $m \, (n/m)^3$, which is $m^2$ times less.
#
# **Predict.** Below, $\lambda$ is the best one for a piece of 32 points. Is the best for the
# average larger, smaller, or the same? Decide, then press **Best for average**. (Both buttons
# peek at the true function. On real data, you would cross-validate.)

# %%
pieces = explore.divide_and_conquer(n_pieces=16, lam=0.024)
pieces

# %% [markdown]
# It is about six times smaller. Each piece gets worse, yet the average's error falls to about a
# third, and matches that of one fit to all 512 points, for 1/256 of the work.
#
# **Why?** Why should each piece be allowed to overfit? And does the trick still work with 64
# pieces?

# %% [markdown] tags=["solution"]
# **Answer.** Each piece has its own noise, so their wiggles cancel: averaging divides the variance
# by $m$. But a large $\lambda$ flattens every piece in the same way, and averaging does nothing to
# that bias. So keep the bias small, and let the average deal with the variance.
#
# There is a limit. With 64 pieces, each has 8 points, too few to trace the sine at any $\lambda$.
# The best average then has more than twice the error of the single fit.

# %% [markdown]
# **Write it.** The rows are already in random order. Cut them into `n_pieces` runs with
# `np.array_split`, fit `KernelRLS(Gaussian(sigma), lam)` to each, and return the average
# prediction at each query.


# %%
def average_of_pieces(X, y, queries, n_pieces, sigma, lam):
    # BEGIN SOLUTION
    predictions = []
    for rows in np.array_split(np.arange(len(X)), n_pieces):
        f = KernelRLS(Gaussian(sigma), lam).fit(X[rows], y[rows])
        predictions.append(f.predict(queries))
    return np.mean(predictions, axis=0)
    # END SOLUTION


check(average_of_pieces)

# %%
hint("average_of_pieces")

# %% [markdown]
# ## 4. Change the loss
#
# For labels ±1, the **margin** $y f(x)$ says how well a point is classified. It is negative if the
# sign is wrong, and large if it is safely right. A **loss** $V$ puts a price on each margin:
#
# $$\min_f \; \frac{1}{n} \sum_i V(y_i f(x_i)) + \lambda \|f\|_K^2$$
#
# The penalty $\|f\|_K^2 = c^T K c$ is that of kernel RLS: it is lab 3's $\|w\|^2$, for the
# kernel's features. With these labels, $(y - f(x))^2$ is the first loss below.
#
# | Loss | $V(u)$ | The method |
# |---|---|---|
# | square | $(1 - u)^2$ | kernel RLS |
# | logistic | $\log(1 + e^{-u})$ | logistic regression |
# | hinge | $\max(0, 1 - u)$ | the support vector machine (SVM) |
#
# **Predict.** Drag a point that has no ring, without crossing a dotted line. What will the
# boundary do? And if you drag a point with a ring?

# %%
hinge = explore.losses(loss="hinge")
hinge

# %% [markdown]
# Only the 12 ringed points, the **support vectors**, hold the boundary up. Delete the other 48,
# keep $n\lambda$ the same, and you get the same $f$. The right panel shows why: a point's
# weight $y_i c_i$ is set by the slope $V'$ of the loss at its margin,
#
# $$y_i c_i = -\frac{V'(y_i f(x_i))}{2n\lambda}$$
#
# and beyond a margin of 1 the hinge is flat. Most of the 12 sit exactly at its corner, where any
# slope from −1 to 0 will do.
#
# Now try the other two under **loss**. All 60 points have a weight, but the test error hardly
# changes: it is between 3% and 4% for all three. Moving $\lambda$ matters far more.
#
# **Why?** With the squared loss, some points have a *negative* weight. Which, and what are they
# doing? And why does a large $\lambda$ make every point a support vector?

# %% [markdown] tags=["solution"]
# **Answer.** Those with a margin above 1. The squared loss charges for being too right, so they
# pull $f$ back towards their label. A large $\lambda$ shrinks $f$ until no margin reaches 1, and
# then every point is on the sloping part of the hinge.

# %% [markdown]
# That is the core. Next: [6 · Sparsity and PCA](06_sparsity_and_pca.ipynb).
#
# ## Extra: spectral cut-off
#
# Tikhonov and early stopping both fade out the small eigenvalues. The bluntest filter keeps all
# of $y$ along eigenvalues $s \ge \lambda$, and none of it along the others.
#
# **Predict.** Will so blunt a filter fit much worse? These are the data of step 1.

# %%
sine = datasets.Sine(noise=0.4)
x, heights = sine.sample(40, seed=0)
along, kernel, lam = sine.grid(), Gaussian(0.04), 0.03
s = np.geomspace(1e-4, 1, 400)
filters = {
    "Tikhonov": (KernelRLS(kernel, lam), s / (s + lam)),
    "early stopping": (EarlyStopping(kernel, round(1 / lam)), 1 - (1 - s) ** round(1 / lam)),
    "cut-off": (SpectralCutoff(kernel, lam), s >= lam),
}

_, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), layout="constrained")
right.plot(x, heights, ".", color="grey")
right.plot(along, sine.truth(along), "--", color="green", label="truth")
distance = {}
for (name, (learner, share)), colour in zip(filters.items(), ["C4", "black", "C3"], strict=True):
    f = learner.fit(x, heights).predict(along)
    distance[name] = np.mean((f - sine.truth(along)) ** 2)
    left.semilogx(s, share, color=colour, label=name)
    right.plot(along, f, color=colour, label=f"{name}: {distance[name]:.3f}")
left.set(title="Three filters", xlabel="eigenvalue s", ylabel="share of y fitted")
right.set(title="Their fits, and squared gaps to the truth", xlabel="x", ylabel="y", ylim=(-2.7, 2))
left.legend()
right.legend(loc="lower center", ncols=2)
plt.show()

# %% [markdown]
# No: the three fits are much alike. Where a filter switches matters more than its shape. Change
# `lam` to 0.0001, and all three overfit together.
#
# ## Extra: Nyström, or fewer bumps
#
# Kernel RLS puts a bump on each of the $n$ points. **Nyström's method** puts bumps on only $m$ of
# them, the *centres*, chosen at random, but still fits their heights to all $n$ labels. That takes
# about $n m^2$ operations, and no $n \times n$ matrix.
#
# **Predict.** For the 20,000 points below, $K$ would fill 3.2 gigabytes. How many centres does it
# take to come within one percentage point of the Bayes error?

# %%
X, y = two_moons(20_000, flip=0.05, seed=0)
X_test, y_test = two_moons(5000, flip=0.05, seed=1)
counts = [3, 5, 10, 20, 30, 50, 100, 200]
nystrom, subset = [], []
for m in counts:
    model = Classifier(Nystrom(Gaussian(0.5), lam=1e-5, n_centres=m)).fit(X, y)
    nystrom.append(1 - model.score(X_test, y_test))
    model = Classifier(KernelRLS(Gaussian(0.5), lam=1e-2)).fit(X[:m], y[:m])
    subset.append(1 - model.score(X_test, y_test))
bayes = datasets.Moons(flip=0.05).bayes_error()

plt.figure(figsize=(7, 3.6), layout="constrained")
plt.semilogx(counts, nystrom, "o-", color="C3", label="Nyström: m centres, all the labels")
plt.semilogx(counts, subset, "s-", color="grey", label="kernel RLS on only m points")
plt.axhline(bayes, linestyle="--", color="green", label="Bayes error")
plt.gca().set(xlabel="bumps m", ylabel="test error", ylim=0, xticks=counts, xticklabels=counts)
plt.minorticks_off()
plt.legend()
plt.show()

# %% [markdown]
# With luck, five come close. Twenty are enough, and more add next to nothing.
#
# **Why?** Both curves use $m$ bumps. Why is Nyström better than throwing the other points away?

# %% [markdown] tags=["solution"]
# **Answer.** A smooth boundary takes few bumps to *draw*, but many labels to *locate*, because
# each label is noisy. Nyström saves on the bumps and keeps the labels.
