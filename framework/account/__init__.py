"""What is stored of an account, in aocd's formats. Nothing here imports aocd or reaches the network."""
