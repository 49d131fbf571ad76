"""The symbols and words that the lessons share, each in one line."""

TERMS = {
    "x, t, y": "An input, its target, and the network's output.",
    "w, b": "A weight and a bias. Together they are the **parameters**, which training changes.",
    "z, σ, v": "A unit's weighted sum, its activation function, and its output v = σ(z).",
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
GLOSSARY = "\n".join(f"- **{term}** – {meaning}" for term, meaning in TERMS.items())
