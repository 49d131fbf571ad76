"""The symbols and words of the lessons, each in one line."""

import re

EVERYWHERE = {
    "x, t, y": "An input, its target, and the network's output.",
    "w, b": "A weight and a bias. Together they are the **parameters**, which training changes.",
    "z, σ, v": "A unit's weighted sum, its activation function, and its output v = σ(z).",
    "tanh, sigmoid, ReLU": "Activations: S-curves from −1 to 1 and from 0 to 1, and max(0, z).",
    "Unit": "One artificial neuron. It is **hidden** if it lies between inputs and outputs.",
    "p, h": "The number of inputs, and of hidden units. A layer's **width** is its h.",
    "Cost J": "What training lowers: how wrong the outputs are. The playground plots it as "
    "**loss**, before any penalty is added.",
    "Gradient ∇J": "The slope ∂J/∂w of the cost along each weight. It points uphill.",
    "Step, α": "One change of the weights, and the **learning rate**, which scales it.",
    "Optimizer": "The rule that turns gradients into steps, such as gradient descent or Adam.",
    "Batch, epoch": "The examples behind one step, and one pass through all of them.",
    "Held-out, fresh": "Points that the network was not trained on.",
    "Seed": "The number that fixes every random draw. The same seed gives the same run.",
}
WHERE_USED = {
    "Back-propagation": "The chain rule, run from the output backwards, to find the gradient.",
    "Barron constant": "C, which measures how wiggly a target is. Fast, tall waves make it large.",
    "Boolean function": "A rule whose inputs and answer are each 0 or 1.",
    "Boundary": "Where a unit's z is 0. At the output, the answer changes class there.",
    "Convolution": "One small set of weights, applied at every place of a picture.",
    "Cross-entropy": "The cost for classes: −ln of the probability given to the right one.",
    "Dense": "Of a layer: each unit has a weight of its own for every input.",
    "Fixed basis": "Functions, or **terms**, chosen in advance. Only their mixture is fitted.",
    "Frozen layer": "A fixed basis of random tanh units that never move.",
    "Levenberg-Marquardt": "An optimizer for squared errors that also estimates the curvature.",
    "Mean squared error": "The mean of (t − y)² over the points.",
    "Median": "The middle value, once all are sorted.",
    "Overfitting": "Doing well on the training points, and badly on fresh ones.",
    "Parity": "1 if an odd number of the inputs are 1, and 0 if not.",
    "Radial-basis grid": "A fixed basis of bell-shaped bumps on a grid.",
    "Root mean square": "A typical size: square the values, average them, and take the root.",
    "Singleton fuzzy": "A fixed basis of triangular bumps on a grid.",
    "Standardised": "Shifted and scaled to a mean of 0 and a standard deviation of 1.",
    "Trigonometric": "Made of cosine waves.",
    "Validation": "Points set aside to choose when to stop. The weights are not fitted to them.",
    "Variance": "The mean squared distance of values from their mean.",
}


def glossary(text: str) -> str:
    """As Markdown: first the rarer terms that this text uses, then those of every lesson."""
    words = " ".join(text.split())
    used = {
        term: meaning
        for term, meaning in WHERE_USED.items()
        if re.search(rf"\b{term}", words, re.IGNORECASE)
    }
    return "\n".join(f"- **{term}** – {meaning}" for term, meaning in (used | EVERYWHERE).items())
