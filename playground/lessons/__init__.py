"""A folder a lesson: `maths` computes, `figures` draws, and `views` has the controls and words."""
