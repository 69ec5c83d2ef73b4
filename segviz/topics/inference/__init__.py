"""Algorithm 1 and its updates: gamma, alpha and the boundaries."""
