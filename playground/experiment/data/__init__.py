"""Points to learn from: generators, input features, scaling and the held-out split."""
