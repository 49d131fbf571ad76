"""A worksheet for each lecture. docs/solutions.md has their solutions, which no page shows."""

from playground.files.links import Link
from playground.teaching.exercise_bank import exercise_bank
from playground.teaching.worksheets.composing import Questions, exercise_part, linked_part
from playground.teaching.worksheets.worksheet import Part, Worksheet

# Each part is a ready-made exercise or a lesson's address, with its question.
LABS = {
    "Lab A: approximation and training": (
        ("nonlinearity", "Why was the boundary straight with two linear hidden layers?"),
        ("ring", "Why can two hidden units not surround the disc?"),
        ("universal?view=built", "Add units. What happens to the error, and why?"),
        ("rate", "Describe the loss curve when the rate is too small, and when it is too large."),
        ("race", "Which optimizer did you choose, and what does it remember between steps?"),
        ("", "One hidden layer can approximate any continuous function. Why can training fail?"),
    ),
    "Lab B: deep neural networks": (
        ("stochastic?view=cloud", "How does the error of the gradient change with the batch size?"),
        ("features", "Why is that one feature enough for a linear model?"),
        ("xor-by-hand", "What does each of your hidden units compute?"),
        ("small-spirals", ""),
        ("overfitting", "How can you tell from the two curves that the network overfits?"),
        ("", "Why does a convolutional layer need fewer weights than a fully connected one?"),
    ),
}


def ready_exercises() -> dict[str, Part]:
    return {
        name: exercise_part(Link(start, exercise=exercise))
        for name, (_, start, exercise) in exercise_bank().items()
    }


def ready_worksheets(lessons: Questions) -> list[Worksheet]:
    exercises = ready_exercises()

    def part(name: str, question: str) -> Part:
        if name in exercises:
            return exercises[name].model_copy(update={"question": question})
        return linked_part(name, lessons, question) if name else Part(question=question)

    return [Worksheet.of(title, [part(*each) for each in parts]) for title, parts in LABS.items()]
