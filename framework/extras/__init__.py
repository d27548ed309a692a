"""Features that are plugins. Each file or folder here is one, and the core imports none of them."""
