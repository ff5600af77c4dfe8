# %% [markdown]
# # 7 · Learning theory
#
# Why should a fit to a few points work on new ones, and how many points does it take? After this
# lab you can:
#
# - split an error into sample error and approximation error, and say which one more data cures;
# - draw a learning curve, and explain why the best $\lambda$ falls as $n$ grows;
# - read an error bound, and say what it does and does not tell you.
#
# The core takes about 45 minutes, and the extra 10 more. It uses kernel RLS from
# [lab 4](04_kernels.ipynb), and follows section 3 of Poggio and Smale's *The Mathematics of
# Learning: Dealing with Data*.

# %%
import matplotlib.pyplot as plt
import numpy as np

from rosalab import Gaussian, KernelRLS, datasets, explore
from rosalab.analysis import bounds, measure_tradeoff
from rosalab.exercises import check, hint, show_source

# %% [markdown]
# ## 1. What would unlimited data give?
#
# We make the data ourselves, so we know the true function. Lab 2 called it $f_*$; here we follow
# the paper, and write $f_\rho$. Two other functions matter:
#
# - $f_z$, the fit to a sample $z$ of $n$ noisy points (the thin curves below);
# - $f_H$, the fit that the same $\lambda$ would give with unlimited data (purple).
#
# **Predict.** At $\lambda = 10^{-4}$ the fits are poor, and at $\lambda = 1$ they are poor too. In
# which case will going from 40 points to 320 help? Decide, then try both.

# %%
balance = explore.tradeoff(lam=1e-4, n=40)
balance

# %% [markdown]
# Write $\|f - g\|^2$ for the mean of $(f(x) - g(x))^2$ over all $x$. Then
#
# $$\|f_z - f_\rho\|^2 = \text{sample error} + \text{approximation error}$$
#
# The **approximation error** is $\|f_H - f_\rho\|^2$, what is wrong even with unlimited data. The
# **sample error** is the rest: the price of having only $n$ points. They are close relatives of
# the bias² and variance of [lab 2](02_choosing_k.ipynb). The noise in a new $y$ is left out here,
# as no learner can change it.
#
# At $\lambda = 10^{-4}$ nearly all the error is sample error, and 320 points cut it from 0.117 to
# 0.008. At $\lambda = 1$ nearly all is approximation error, and it stays near 0.34. For large
# $\lambda$ the sample error drops out of the picture, and at $n = 160$ it is even just below 0. The
# penalty holds $f_H$ back, so lucky samples can land nearer to the truth than it does.
#
# **Why?** Moving $n$ never moves the purple curves. Why not? And why does $\lambda = 1$ flatten
# the fit, however many points there are?

# %% [markdown] tags=["solution"]
# **Answer.** $f_H$ is defined with no sample, so $n$ cannot enter it. Kernel RLS minimises the
# *mean* squared error plus $\lambda$ times a penalty on the size of $f$. A mean does not grow with
# $n$, so more points never outweigh the penalty. They only locate the same flattened compromise
# more exactly.

# %% [markdown]
# ## 2. The best λ falls as n grows
#
# The right panel has a curve for each of $n$ = 10, 20, 40, 80, 160 and 320, with a ★ at its
# lowest point. For the sine above, the ★ moves from $\lambda = 0.04$ down to 0.004. As data shrink
# the sample error, we can afford a richer fit.
#
# **Predict.** The next true function has a jump, and the fit is a sum of smooth bumps. What will
# that do to the approximation error? Will the ★ move more, or less?

# %%
jump = explore.tradeoff(function="step", lam=1e-3, n=80)
jump

# %% [markdown]
# At $\lambda = 10^{-3}$ the approximation error is 0.036, where the sine's was under 0.0001, and
# it falls only slowly with $\lambda$. There is always more to gain from a sharper fit, so by
# $n = 320$ the ★ has run to the smallest $\lambda$ on the slider.
#
# **Why?** You tuned $\lambda$ on a small pilot study, and now have 30 times the data. Should you
# keep that $\lambda$?

# %% [markdown] tags=["solution"]
# **Answer.** No. Its approximation error was acceptable beside a large sample error, but is now
# most of the total. Cross-validate again, and expect a smaller $\lambda$. How much smaller depends
# on how well the kernel suits the true function.

# %% [markdown]
# ## 3. A learning curve
#
# A **learning curve** is the error against $n$. It tells you whether more data is worth collecting.
#
# **Write it.** For each $n$ in `sizes`, draw one training set with `X, y = sample(n)` and fit the
# learner. Return a list with one error for each $n$: the mean squared difference between the
# predictions at `X_test` and the true values `f_test`.


# %%
def learning_curve(learner, sample, sizes, X_test, f_test):
    # BEGIN SOLUTION
    errors = []
    for n in sizes:
        X, y = sample(n)
        errors.append(np.mean((learner.fit(X, y).predict(X_test) - f_test) ** 2))
    return errors
    # END SOLUTION


check(learning_curve)

# %%
hint("learning_curve")

# %% [markdown]
# One sample for each $n$ gives a rough curve, so the cell below averages ten.
#
# **Predict.** Sketch the curves for $\lambda = 0.1$ and $\lambda = 0.001$. Do they cross? Does
# either level off?

# %%
sine, lams, sizes = datasets.Sine(noise=0.4), [0.1, 0.001], [10, 20, 40, 80, 160, 320, 640]
learner = KernelRLS(Gaussian(sigma=0.1))
runs = [measure_tradeoff(learner, "lam", lams, sine, n, repeats=10) for n in sizes]
curves = np.array([run.error for run in runs])
floor = runs[0].approximation_error[0]

plt.figure(figsize=(7, 3.8), layout="constrained")
plt.loglog(sizes, curves[:, 0], "s-", color="#1d2430", label="λ = 0.1")
plt.loglog(sizes, curves[:, 1], "o-", color="#cf2f4b", label="λ = 0.001")
plt.axhline(floor, color="#8447b8", linestyle="--", label="approximation error at λ = 0.1")
plt.xticks(sizes, sizes)
plt.minorticks_off()
plt.gca().set(title="Learning curves", xlabel="points n", ylabel="total error")
plt.legend()
plt.show()

# %% [markdown]
# The larger $\lambda$ wins up to 20 points, and then levels off at its approximation error, 0.054.
# The smaller one keeps falling: from 40 points on, each doubling of $n$ about halves its error.
#
# **Why?** Your own learning curve has gone flat. What should you try next?

# %% [markdown] tags=["solution"]
# **Answer.** Not more data: the sample error is already small. Try a richer model, with a smaller
# $\lambda$, another kernel or better features. On real data the error is measured against noisy
# $y$, so the curve may also have reached the noise, and then no fit to these features does better.

# %% [markdown]
# ## 4. What does the theory say?
#
# So far we have measured a few problems. A **bound** is a promise about all problems of some kind,
# made before the sample is drawn. Poggio and Smale state that, except with a small probability
# $\delta$, the error of kernel RLS is at most $S(\lambda) + A(\lambda)$. $S$ stands for the sample
# error, and $A$ for the approximation error. They write $\gamma$ for our $\lambda$, and $m$ for
# our $n$.
#
# $$A(\lambda) = \sqrt{\lambda} \, \|L_K^{-1/4} f_\rho\|^2, \qquad
# S(\lambda) = \frac{32 M^2 (\lambda + C)^2}{\lambda^2} \, v^*$$
#
# - $L_K$ is what $K/n$ becomes with unlimited data. The power $-1/4$ magnifies the wiggles, which
#   have small eigenvalues, so the norm says how rough $f_\rho$ is. We estimate it on a grid.
# - $M$ is a limit on $|f(x) - y|$. Our Gaussian noise has no such limit, so $M = 2$ is a stand-in.
# - $v^*$ shrinks as $n$ grows. It is the positive root of
#   $\frac{n}{4} v^3 - \ln(4n / \delta) \, v - c_1 = 0$.
# - $C$ and $c_1$ depend on the kernel and the input space. **The paper gives no values for them.**
#
# So $C$ and $c_1$ are sliders, and their values are your guesses. The picture shows the *shape* of
# the bound beside the measured error. It is not a guarantee.
#
# **Predict.** The best measured error is about 0.03. How high will the bound's lowest point be?

# %%
theory = explore.tradeoff(view="bound", lam=0.016, n=40, C=1, c1=1)
theory

# %% [markdown]
# The shape is the one that we measured. $S$ falls with $\lambda$, $A$ rises, and their sum has one
# minimum, which moves to a smaller $\lambda$ as $n$ grows.
#
# The numbers are far off. With these guesses the lowest point is about 135, some 4,000 times the
# best measured error, and it is at $\lambda \approx 60$. Always answering 0 has an error of 0.5.
#
# A bound also has conditions. Under **More**, set **true function** to *step*. A jump is so rough
# that its norm is infinite, and the theorem promises nothing. The $A$ that you see is finite only
# because our estimate leaves out the finest wiggles, and it is not a bound.
#
# **Why?** Go back to the sine, and move $C$ and $c_1$ to their smallest values. Does the bound come
# near the red curve? Why is it so high, and what is it good for?

# %% [markdown] tags=["solution"]
# **Answer.** No: it is still above 100, since $S$ is at least $32 M^2 v^*$ whatever $C$ is. It has
# to cover every distribution that meets its assumptions, including far nastier ones than ours, and
# each step of a proof gives a little away. Its value is in what it explains. If $\lambda$ shrinks
# slowly enough as $n$ grows, both terms go to 0, so the method does learn. To choose $\lambda$ for
# real data, use cross-validation.

# %% [markdown]
# That is the core. Next: [8 · Real data](08_real_data.ipynb).
#
# ## Extra: how many examples does a theorem ask for?
#
# The bound above is built from two simpler ones. Let the learner choose from a set $H$ of
# functions, with no penalty, so that $f_H$ is the best function in $H$. Theorem 3.1 of the paper
# says that the sample error is at most $\varepsilon$, except with probability
#
# $$\delta = \text{Cov}(H, \varepsilon / 24M) \; e^{-n \varepsilon / 288 M^2}$$
#
# The **covering number** Cov is how many functions it takes to come within $\varepsilon / 24M$ of
# every member of $H$. Think of it as the number of really different functions in $H$. A $\delta$
# above 1 says nothing.
#
# **Predict.** We want $\varepsilon = 0.01$ and $\delta \le 0.05$. If $H$ grows from a thousand
# different functions to a million, how many times more data does the theorem ask for?

# %%
needed = {}
for covering in (10**3, 10**6, 10**9):
    n = 10_000
    while bounds.failure_probability(0.01, n, M=2, covering=covering) > 0.05:
        n += 10_000
    needed[covering] = n
    print(f"{covering:>13,} functions: about {n:,} examples")

# %% [markdown]
# Less than twice as much: $n$ grows only with the *logarithm* of the covering number. That is why
# learning from a huge set of functions is possible at all. The count itself is cautious again. It
# is over a million, where our learning curve was under 0.01 by 320 points.
#
# Theorem 3.2 is the other half. Let $H$ be the *ball* of functions whose penalty $\|f\|_K^2$ is at
# most $R^2$. One case of the theorem bounds the approximation error by the same norm as before:
#
# $$\|f_H - f_\rho\|^2 \le \frac{\|L_K^{-1/4} f_\rho\|^4}{R^2}$$
#
# **Why?** Then why not take $R$ enormous?

# %% [markdown] tags=["solution"]
# **Answer.** A larger ball has a larger covering number, and a larger $M$, so the sample error's
# bound grows. It is the same trade-off, with a large $R$ in the role of a small $\lambda$.

# %% [markdown]
# Each formula is a few lines of code:

# %%
show_source(bounds.sample_bound)
