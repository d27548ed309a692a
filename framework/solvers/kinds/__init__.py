"""How each sort of solver is found and launched. Each file is a plugin, with its other half in worker/kinds/."""
