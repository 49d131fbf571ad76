"""A neural network in numpy: one forward pass, one backward pass and the lectures' optimizers.

Read in this order: activations, layers, network, losses, objective, optimizers, training.
Then, for images and sequences: sharing, convolution, recurrence. docs/engine.md is the guide.

Symbols: X inputs, W weights, Z weighted sums, V hidden outputs, Y outputs, T targets, J cost.
A leading d is the derivative of J, so dZ is ∂J/∂Z. A matrix of values has one *column* for each
data point (units × points), the transpose of the lectures' layout, which numpy handles faster.
X_b is X with a row of ones, which the biases multiply. A.dot(B) is the matrix product A @ B.
"""
