"""Reporters. They receive finished results through the same hooks as any plugin, and decide nothing."""
