"""Long computations, shared by the class and kept out of the server's own process."""
