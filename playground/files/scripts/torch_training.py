"""The PyTorch script's cost, optimizer and loop, with comments where they differ from ours."""

import textwrap

from playground.engine.outputs import LINEAR, SOFTMAX
from playground.errors import InputError
from playground.files.model_layers import OUTPUT_NAMES
from playground.files.scripts import source
from playground.runs.run import Run

EPSILON = (
    "The lecture divides by sqrt(1e-6 + r), and PyTorch by sqrt(r) + eps. With eps = 1e-3 the two "
    "agree for very small and for large gradients, and differ by up to 41% between."
)
SECOND_ORDER = "PyTorch has no {label} optimizer. L-BFGS is its nearest, and takes other steps."
LBFGS = 'LBFGS(model.parameters(), max_iter=1, max_eval=25, line_search_fn="strong_wolfe")'
# For each optimizer: PyTorch's, and how that differs.
OPTIMIZERS = {
    "sgd": ("SGD(model.parameters(), lr={rate})", "This is the lecture's rule exactly."),
    "momentum": (
        "SGD(model.parameters(), lr={rate}, momentum={beta})",
        "The lecture multiplies each gradient by the rate, and PyTorch their running sum. "
        "The two agree while the rate is constant.",
    ),
    "momentum-average": (
        "SGD(model.parameters(), lr={rate} * {beta}, momentum=1 - {beta})",
        "The lecture's beta weights the new gradient, and PyTorch's momentum the old ones. "
        "With these values, the steps are the same.",
    ),
    "adagrad": (
        "Adagrad(model.parameters(), lr={rate}, initial_accumulator_value=0.01, eps=0)",
        "The lecture divides by sqrt(0.01 + r), and PyTorch by sqrt(r) + eps. "
        "With r starting at 0.01, the steps are the same.",
    ),
    "rmsprop": ("RMSprop(model.parameters(), lr={rate}, alpha={gamma}, eps=1e-3)", EPSILON),
    "adam": ("Adam(model.parameters(), lr={rate}, betas=({beta}, {gamma}), eps=1e-3)", EPSILON),
    "newton": (LBFGS, SECOND_ORDER),
    "levenberg-marquardt": (LBFGS, SECOND_ORDER),
}
SHARES = {
    "step": "0.5 ** ({n} // {tau})",
    "exponential": "0.5 ** ({n} / {tau})",
    "inverse-time": "1 / (1 + {n} / {tau})",
    "cosine": "(1 + np.cos(np.pi * ({n} % {tau}) / {tau})) / 2",
}
OUTPUTS = {"linear": "Z", "sigmoid": "Z.sigmoid()", "softmax": "Z.softmax(dim=1)"}
LOSSES = {
    "cross-entropy": 'nn.functional.binary_cross_entropy_with_logits(Z, T, reduction="none")',
    "squared": "({Y} - T) ** 2 / 2",
    "absolute": "({Y} - T).abs()",
    "hinge": "(1 - T * Z).relu()",
}
LOOP = """
def train(steps=1000):
    X, T = torch.tensor(features(X_TRAIN)), torch.tensor(targets(Y_TRAIN))
{optimizer}

    def back_propagate():
        optimizer.zero_grad()
        J = cost(X[batch], T[batch])
        J.backward()
        return J

    model.train()
    batches = []
    for step in range(steps):
        batches = batches or list(torch.randperm(len(X)).split({batch}))
        batch = batches.pop(0)
        J = optimizer.step(back_propagate){after_step}
        if step % 100 == 0:
            print(f"step {{step}}: J = {{J.item():.4g}} on its batch")
    model.eval()
"""


def training(run: Run) -> str:
    """The functions `train`, `cost` and `targets`."""
    settings, rule = run.training, run.trainer.optimizer
    call, difference = _entry(OPTIMIZERS, settings.optimizer)
    numbers = {"rate": settings.learning_rate, "beta": float(rule.beta), "gamma": rule.gamma}
    difference = difference.format(label=rule.label)
    difference += " The optimizer's memory starts empty." * bool(rule.remembers)
    lines = [_comment(difference), f"optimizer = torch.optim.{call.format(**numbers)}"]
    if has_schedule := settings.schedule != "constant" and rule.uses_rate:
        share = _entry(SHARES, settings.schedule)
        share = share.format(n=f"({run.step} + n)", tau=settings.schedule_steps)
        lines.append(f"schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: {share})")
    loop = LOOP.format(
        optimizer=textwrap.indent("\n".join(lines), source.INDENT),
        batch=run.trainer.batch_size,
        after_step="\n        schedule.step()" * has_schedule,
    )
    return "\n\n\n".join([loop.strip(), _cost(run), _targets(run)])


def _entry[T](table: dict[str, T], name: str) -> T:
    if name not in table:
        raise InputError(f"There is no PyTorch form of {name}.")
    return table[name]


def _comment(text: str) -> str:
    return textwrap.fill(text, 90, initial_indent="# ", subsequent_indent="# ")


def _cost(run: Run) -> str:
    output, settings, loss = run.problem.network.output, run.training, run.experiment.loss
    losses = _entry(LOSSES, loss).format(Y=OUTPUTS[OUTPUT_NAMES[output]])
    if loss == "cross-entropy" and output is SOFTMAX:
        losses = "-T * Z.log_softmax(dim=1)"
    lines = ["Z = model(X)", f"losses = {losses}", "J = losses.sum(dim=1).mean()"]
    if settings.l1 or settings.l2:
        lines.append(_comment("Unlike PyTorch's weight_decay, the penalty leaves the biases free."))
        lines.append('weights = [w for name, w in model.named_parameters() if "weight" in name]')
    if settings.l2:
        lines.append(f"J = J + {settings.l2} / 2 * sum((w**2).sum() for w in weights)")
    if settings.l1:
        lines.append(_comment("The playground stops a weight at zero. Here it swings about zero."))
        lines.append(f"J = J + {settings.l1} * sum(w.abs().sum() for w in weights)")
    return source.function("cost(X, T)", *lines, "return J")


def _targets(run: Run) -> str:
    network, classes = run.problem.network, run.problem.points.classes
    targets = "(y[:, None] - TARGET_CENTER) / TARGET_SCALE"
    if classes:
        units = "1" if network.layers[-1].units == 1 else "np.arange(len(CLASSES))"
        targets = (
            f"np.where(y[:, None] == {units}, 1.0, {-1.0 if network.output is LINEAR else 0.0})"
        )
    return source.function(
        "targets(y)", '"""What each output unit aims at."""', f"return {targets}"
    )
