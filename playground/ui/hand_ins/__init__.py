"""The page on which a teacher checks handed-in models."""
